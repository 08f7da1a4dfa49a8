import { useCallback, useContext, useState } from "preact/hooks";
import { Name, Names, seatedIn } from "../ui/name.js";
import { Segments } from "../ui/segments.js";
import { ApiContext } from "./action.js";
import { Ban, BanByName, Close, Kick, Lift } from "./actions.js";
import type { Operations } from "./api.js";
import { PlayerLink, RoomLink, Table } from "./parts.js";
import { usePoll } from "./use-poll.js";

const REFRESH_MS = 2000;
const LISTS = { rooms: "Rooms", players: "Players", bans: "Bans" };

export function Lists() {
  const [list, setList] = useState<keyof typeof LISTS>("rooms");
  const [search, setSearch] = useState("");
  const List = { rooms: Rooms, players: Players, bans: Bans }[list];
  return (
    <section class="card rows" aria-label="Directory">
      <div class="tools">
        <Segments
          label="Show"
          choices={["rooms", "players", "bans"] as const}
          chosen={list}
          nameOf={(name) => LISTS[name]}
          onChoose={setList}
        />
        <input
          type="search"
          aria-label="Search"
          placeholder={list === "rooms" ? "Search by id, game or player" : "Search by name or id"}
          maxLength={64}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <List search={search.trim()} />
    </section>
  );
}

/** A search may read every room or session, so it is not repeated. */
function useList<Name extends keyof typeof LISTS>(name: Name, search: string) {
  const api = useContext(ApiContext);
  const load = useCallback((): Promise<Operations[Name][1]> => api.call(name, { search }), [api, name, search]);
  return usePoll(load, search ? null : REFRESH_MS);
}

function Rooms({ search }: { search: string }) {
  const { value, failure, again } = useList("rooms", search);
  return (
    <Table
      hasActions
      headings={["Room", "Game", "Phase", "Seats", "Watchers", "Players"]}
      more={value?.more}
      failure={failure}
    >
      {value?.rooms.map(({ room, game, phase, taken, seats, watchers, players, guests }) => (
        <tr key={room}>
          <td>
            <RoomLink room={room} />
          </td>
          <td>{game}</td>
          <td class={phase === "playing" ? "good" : "muted"}>{phase}</td>
          <td>
            {taken} / {seats}
          </td>
          <td>{watchers}</td>
          <td>
            <Names all={seatedIn({ players, guests })} separator=", " />
          </td>
          <td class="row-end">
            <Close class="tiny" room={room} onDone={again} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

function Players({ search }: { search: string }) {
  const { value, failure, again } = useList("players", search);
  return (
    <Table hasActions headings={["Name", "Id", "Link", "Room"]} more={value?.more} failure={failure}>
      {value?.players.map((who) => (
        <tr key={who.player}>
          <td>
            <Name who={who} />
          </td>
          <td>
            <PlayerLink player={who.player} />
          </td>
          <td class={who.online ? "good" : "muted"}>{who.online ? "online" : "dropped"}</td>
          <td>{who.room !== null && <RoomLink room={who.room} />}</td>
          <td class="row-end">
            <Ban who={who} onDone={again} /> <Kick who={who} onDone={again} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

function Bans({ search }: { search: string }) {
  const { value, failure, again } = useList("bans", search);
  return (
    <>
      <Table hasActions headings={["Name", "Id", "Since", "Reason"]} more={value?.more} failure={failure}>
        {value?.bans.map((ban) => (
          <tr key={ban.player}>
            <td>
              <Name who={ban} />
            </td>
            <td>
              <PlayerLink player={ban.player} />
            </td>
            <td>{new Date(ban.banned_at).toLocaleString()}</td>
            <td>{ban.reason}</td>
            <td class="row-end">
              <Lift who={ban} onDone={again} />
            </td>
          </tr>
        ))}
      </Table>
      <div class="footnote">
        <BanByName onDone={again} />
      </div>
    </>
  );
}
