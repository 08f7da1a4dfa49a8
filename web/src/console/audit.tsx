import { useCallback, useContext } from "preact/hooks";
import { ApiContext } from "./action.js";
import { Json, PlayerLink, Section, Table, Time } from "./parts.js";
import { usePages } from "./use-pages.js";

/** Without a player, it lists every entry. */
export function Audit({ player }: { player?: string }) {
  const api = useContext(ApiContext);
  const load = useCallback(
    (after: number | null) => api.call("audit", player ? { player, after, limit: 10 } : { after, limit: 50 }),
    [api, player],
  );
  const { value, failure, pager } = usePages(load);
  return (
    <Section title="Audit log">
      <Table
        headings={["Time", "Operation", ...(player ? [] : ["Player"]), "Reason", "Details", "From"]}
        failure={failure}
      >
        {value?.entries.map((entry) => (
          <tr key={entry.entry}>
            <td>
              <Time at={entry.time} />
            </td>
            <td>
              <strong>{entry.operation}</strong> {entry.outcome !== "done" && <span class="news">{entry.outcome}</span>}
            </td>
            {!player && (
              <td>
                <PlayerLink player={entry.player} />
              </td>
            )}
            <td>
              <bdi>{entry.reason}</bdi>
            </td>
            <td>{Object.keys(entry.details ?? {}).length > 0 && <Json data={entry.details} />}</td>
            <td class="id">{entry.caller}</td>
          </tr>
        ))}
      </Table>
      {pager}
    </Section>
  );
}
