import { type Identity, ParlorError } from "@parlor/client";
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { en } from "../i18n/en.js";
import { Modal } from "../ui/modal.js";
import { markedName } from "../ui/name.js";
import { useNotice } from "../ui/notices.js";
import { Api } from "./api.js";

export const ApiContext = createContext(new Api("", () => {}));

interface ActionProps {
  label: string;
  question: string;
  consequence: string;
  /** The labels of what to type first. All but a reason are required. */
  fields?: string[];
  danger?: boolean;
  class?: string;
  /** Resolves to what has happened, in words. */
  run(api: Api, ...typed: string[]): Promise<string>;
  onDone?(): void;
}

const REASON = "Reason";

/** A button that asks first, and then says how it went. */
function Action({ label, question, consequence, fields = [], danger, run, onDone, ...rest }: ActionProps) {
  const api = useContext(ApiContext);
  const notify = useNotice();
  const [asking, setAsking] = useState<{ busy?: boolean; refusal?: string } | null>(null);

  const submit = async (form: HTMLFormElement) => {
    const typed = [...new FormData(form).values()].map((value) => String(value).trim());
    setAsking({ busy: true });
    try {
      notify(await run(api, ...typed));
      setAsking(null);
      onDone?.();
    } catch (error) {
      if (!(error instanceof ParlorError)) throw error;
      setAsking({ refusal: error.message });
    }
  };

  return (
    <>
      <button type="button" class="small" onClick={() => setAsking({})} {...rest}>
        {label}
      </button>
      {asking && (
        <Modal title={question} onClose={() => setAsking(null)}>
          <form
            class="stack"
            onSubmit={(event) => {
              event.preventDefault();
              submit(event.currentTarget);
            }}
          >
            <p class="muted">{consequence}</p>
            {fields.map((field) => (
              <label key={field} class="field">
                <span class="label">{field}</span>
                <input type="text" name={field} required={field !== REASON} autocomplete="off" />
              </label>
            ))}
            {asking.refusal && (
              <p class="bad cause" role="alert">
                {asking.refusal}
              </p>
            )}
            <div class="buttons">
              <button type="button" onClick={() => setAsking(null)}>
                Cancel
              </button>
              <button type="submit" class={danger ? "danger" : "primary"} disabled={asking.busy}>
                {label}
              </button>
            </div>
          </form>
        </Modal>
      )}
    </>
  );
}

type Done = { onDone?(): void };

export function ServerActions() {
  return (
    <>
      <Action
        label="Announce"
        question="Tell everyone"
        consequence="It reaches the web client and the SDKs, but not the tutorials' clients."
        fields={["Message"]}
        run={async (api, text = "") => `Sessions told: ${(await api.call("announce", { text })).sessions}.`}
      />
      <Action
        label="Reload scripts"
        question="Reload the Lua games?"
        consequence="New rooms take the new version. A game that does not load stays as it is."
        run={async (api) => `Loaded: ${(await api.call("reload", {})).games.join(", ") || "no game"}.`}
      />
      <Action
        label="Drain"
        question="Drain this node?"
        consequence="It takes no more connections, and hands its rooms to the other nodes, if there are any. Only a restart undoes this."
        danger
        run={(api) => api.call("drain", {}).then(() => "This node is draining.")}
      />
    </>
  );
}

export function Kick({ who, onDone }: Done & { who: Identity }) {
  const name = markedName(who, en);
  return (
    <Action
      class="tiny"
      label="Kick"
      question={`Kick ${name}?`}
      consequence="They lose their seat and their session, and may come back."
      fields={[REASON]}
      danger
      run={(api, reason = "") => api.call("kick", { player: who.player, reason }).then(() => `${name} is kicked.`)}
      onDone={onDone}
    />
  );
}

const ACCOUNT_BAN = "The account is kicked, and cannot log in until the ban is lifted.";
const GUEST_BAN = "The guest is kicked, and cannot come back until the ban is lifted. Its user could make a new guest.";

export function Ban({ who, onDone }: Done & { who: Identity }) {
  const name = markedName(who, en);
  return (
    <Action
      consequence={who.guest ? GUEST_BAN : ACCOUNT_BAN}
      danger
      class="tiny"
      label="Ban"
      question={`Ban ${name}?`}
      fields={[REASON]}
      run={(api, reason = "") => api.call("ban", { player: who.player, reason }).then(() => `${name} is banned.`)}
      onDone={onDone}
    />
  );
}

export function BanByName({ onDone }: Done) {
  return (
    <Action
      consequence={ACCOUNT_BAN}
      danger
      label="Ban by name"
      question="Ban an account"
      fields={["Account name", REASON]}
      run={async (api, name = "", reason = "") => `${(await api.call("ban", { name, reason })).name} is banned.`}
      onDone={onDone}
    />
  );
}

export function Lift({ who, onDone }: Done & { who: Identity }) {
  const name = markedName(who, en);
  return (
    <Action
      class="tiny"
      label="Lift"
      question={`Lift the ban on ${name}?`}
      consequence={who.guest ? "The guest can come back." : "The account can log in again."}
      run={(api) => api.call("lift", { player: who.player }).then(() => `${name} can log in again.`)}
      onDone={onDone}
    />
  );
}

export function Close({ room, ...rest }: Done & { room: string; class?: string }) {
  return (
    <Action
      {...rest}
      label="Close"
      question={`Close room ${room}?`}
      consequence="Everyone is sent out, and a running match ends without a result."
      danger
      run={(api) => api.call("close", { room }).then(() => `Room ${room} is closed.`)}
    />
  );
}
