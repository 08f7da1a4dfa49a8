import { ParlorError } from "@parlor/client";
import { useCallback, useContext, useState } from "preact/hooks";
import { Action, ApiContext } from "./action.js";
import type { RecordName, StoredRecord } from "./api.js";
import { expectExact, parseExactly } from "./exact-json.js";
import { Json, Section, Table } from "./parts.js";
import { usePages } from "./use-pages.js";

const REASON = { label: "Reason" };

const nameText = (name: RecordName) => (typeof name === "string" ? name : JSON.stringify(name));

function dataIn(typed: string): unknown {
  try {
    const data = parseExactly(typed);
    expectExact(data);
    return data;
  } catch (error) {
    throw error instanceof SyntaxError ? new ParlorError("bad_argument", `That is not JSON: ${error.message}`) : error;
  }
}

interface Props {
  player: string;
  onChange(): void;
}

export function Records({ player, onChange }: Props) {
  const [prefix, setPrefix] = useState("");
  const [added, setAdded] = useState(0);
  const tools = (
    <>
      <input
        type="search"
        aria-label="Name starts with"
        placeholder="Name starts with"
        maxLength={128}
        value={prefix}
        onInput={(event) => setPrefix(event.currentTarget.value)}
      />
      <Action
        label="Add"
        question="Add a record"
        consequence="Your handlers read it from now on, so it must have the form that they expect."
        fields={[{ label: "Name" }, { label: "JSON", isCode: true }, REASON]}
        run={async (api, name = "", typed = "", reason = "", key = "") => {
          await api.call("set_record", { player, name, data: dataIn(typed), version: "", reason, key });
          return `${name} is added.`;
        }}
        onDone={() => {
          setAdded(added + 1);
          onChange();
        }}
      />
    </>
  );
  return (
    <Section title="Records" tools={tools}>
      <RecordList key={`${added} ${prefix}`} player={player} prefix={prefix} onChange={onChange} />
    </Section>
  );
}

function RecordList({ player, prefix, onChange }: Props & { prefix: string }) {
  const api = useContext(ApiContext);
  const load = useCallback(
    (after: RecordName | null) => api.call("records", { player, after, ...(prefix && { prefix }) }),
    [api, player, prefix],
  );
  const { value, failure, pager, again } = usePages(load);
  const onRowChange = () => {
    again();
    onChange();
  };
  return (
    <>
      <Table headings={["Name", "Data"]} hasActions failure={failure}>
        {value?.records.map((record) => (
          <RecordRow key={nameText(record.name)} player={player} record={record} onChange={onRowChange} />
        ))}
      </Table>
      {pager}
    </>
  );
}

function RecordRow({ player, record: { name, data, version }, onChange }: Props & { record: StoredRecord }) {
  const api = useContext(ApiContext);
  const title = nameText(name);
  const set = (next: unknown, reason: string, key: string) =>
    api.call("set_record", { player, name, data: next, version, reason, key });
  return (
    <tr>
      <td>
        <strong>
          <bdi>{title}</bdi>
        </strong>
      </td>
      <td>
        <Json data={data} />
      </td>
      <td class="row-end">
        <Action
          class="tiny"
          label="Edit"
          verb="Save"
          question={`Edit ${title}`}
          consequence="If the record has changed meanwhile, this is refused, and you have to reload the page. The audit log keeps the old data."
          fields={[{ label: "JSON", isCode: true, initial: JSON.stringify(data, null, 2) }, REASON]}
          run={(_, typed = "", reason = "", key = "") =>
            set(dataIn(typed), reason, key).then(() => `${title} is saved.`)
          }
          onDone={onChange}
        />{" "}
        <Action
          class="tiny"
          label="Delete"
          question={`Delete ${title}?`}
          consequence="The audit log keeps its data."
          fields={[REASON]}
          danger
          run={(_, reason = "", key = "") => set(null, reason, key).then(() => `${title} is deleted.`)}
          onDone={onChange}
        />
      </td>
    </tr>
  );
}
