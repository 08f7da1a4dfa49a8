import { useCallback, useContext } from "preact/hooks";
import { Name } from "../ui/name.js";
import { ApiContext } from "./action.js";
import { EVERYONE } from "./api.js";
import { PlayerLink, Section, Table } from "./parts.js";
import { usePoll } from "./use-poll.js";

/** The search is in the address, so the browser's Back button returns to it. */
export function Find({ search }: { search: string }) {
  return (
    <Section title="Find a player" tools={<PlayerLink player={EVERYONE}>House wallet and shared records</PlayerLink>}>
      <form
        class="input-row finder"
        onSubmit={(event) => {
          event.preventDefault();
          const typed = String(new FormData(event.currentTarget).get("search")).trim();
          location.hash = String(new URLSearchParams({ support: typed }));
        }}
      >
        <input
          key={search}
          type="search"
          name="search"
          aria-label="Name, id or character"
          placeholder="Name, id or character"
          maxLength={64}
          defaultValue={search}
        />
        <button type="submit" class="primary">
          Find
        </button>
      </form>
      {search ? (
        <Found key={search} search={search} />
      ) : (
        <p class="muted hint">The start of a name is enough. The player need not be online.</p>
      )}
    </Section>
  );
}

function Found({ search }: { search: string }) {
  const api = useContext(ApiContext);
  const load = useCallback(() => api.call("find", { search }), [api, search]);
  const { value, failure } = usePoll(load, null);
  return (
    <Table headings={["Name", "Id", "Character"]} more={value?.more} failure={failure}>
      {value?.players.map(({ player, name, guest, game, character }) => (
        <tr key={JSON.stringify([player, game, character])}>
          <td>
            <PlayerLink player={player}>
              <Name who={{ name: name ?? player, guest }} />
            </PlayerLink>
          </td>
          <td class="id">{player}</td>
          <td>
            <bdi>{character}</bdi> <span class="muted">{game}</span>
          </td>
        </tr>
      ))}
    </Table>
  );
}
