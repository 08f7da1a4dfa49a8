import { useCallback, useContext, useState } from "preact/hooks";
import { Name } from "../ui/name.js";
import { ExportData, ResetPassword } from "./account-actions.js";
import { ApiContext } from "./action.js";
import { Ban, Kick, Lift } from "./actions.js";
import { EVERYONE, type PlayerDetails } from "./api.js";
import { Audit } from "./audit.js";
import { Matches } from "./matches.js";
import { Json, RoomLink, Section, Table, Time } from "./parts.js";
import { Records } from "./records.js";
import { usePoll } from "./use-poll.js";
import { Wallet } from "./wallet.js";

export function PlayerPage({ player }: { player: string }) {
  const [changes, setChanges] = useState(0);
  const onChange = () => setChanges((count) => count + 1);
  return (
    <>
      {player === EVERYONE ? <House onChange={onChange} /> : <Person player={player} onChange={onChange} />}
      <Audit key={changes} player={player} />
    </>
  );
}

function House({ onChange }: { onChange(): void }) {
  return (
    <>
      <section class="card">
        <h1>Everyone</h1>
        <p class="muted hint">The house wallet, which bots play from, and the records that belong to no player.</p>
      </section>
      <Wallet player={EVERYONE} onChange={onChange} />
      <Records player={EVERYONE} onChange={onChange} />
    </>
  );
}

function Person({ player, onChange }: { player: string; onChange(): void }) {
  const api = useContext(ApiContext);
  const load = useCallback(() => api.call("player", { player }), [api, player]);
  const { value: details, failure, again } = usePoll(load, null);
  if (failure?.code === "no_such_player") return <p class="card">No player has this id. It may have been deleted.</p>;
  if (!details) return failure ? <p class="card bad">Cannot show the player: {failure.message}.</p> : null;
  const onDone = () => {
    again();
    onChange();
  };
  return (
    <>
      <Profile details={details} onDone={onDone} />
      {details.seats.length > 0 && <Seats {...details} />}
      <div class="pair">
        <Wallet player={player} onChange={onChange} />
        <Records player={player} onChange={onChange} />
      </div>
      {details.characters.length > 0 && <Characters {...details} />}
      <Matches player={player} />
      <Saves player={player} />
    </>
  );
}

function Profile({ details, onDone }: { details: PlayerDetails; onDone(): void }) {
  const { player, guest, signed_in, online, room, created_at, ban, games } = details;
  const who = { player, guest, name: details.name ?? player };
  const link = online ? "online" : "dropped";
  return (
    <section class="card stack" aria-label="Profile">
      <div class="heading">
        <h1>
          <Name who={who} />
        </h1>
        <div class="player-tools">
          <ExportData {...who} onDone={onDone} />
          {!guest && <ResetPassword {...who} onDone={onDone} />}
          {signed_in && <Kick who={who} onDone={onDone} />}
          {ban ? <Lift who={who} onDone={onDone} /> : <Ban who={who} onDone={onDone} />}
        </div>
      </div>
      <ul class="facts">
        <li class="id">{player}</li>
        <li class={online ? "good" : "muted"}>{signed_in ? link : "offline"}</li>
        {room !== null && (
          <li>
            in room <RoomLink room={room} />
          </li>
        )}
        {created_at !== null && (
          <li class="muted">
            joined <Time at={created_at} />
          </li>
        )}
        {games.map(({ game, played, won, rating }) => (
          <li key={game}>
            <strong>{game}</strong> {played} played, {won} won{rating !== null && `, rated ${rating}`}
          </li>
        ))}
      </ul>
      {ban && (
        <p class="bad cause">
          Banned since <Time at={ban.banned_at} />. <bdi>{ban.reason}</bdi>
        </p>
      )}
    </section>
  );
}

function Seats({ seats }: PlayerDetails) {
  return (
    <Section title="Seats">
      <p class="muted">What a seat holds, such as a buy-in, is not in the wallet until on_exit has run.</p>
      <Table headings={["Game", "Room", "Since", "Data"]}>
        {seats.map(({ game, room, since, ended, data }) => (
          <tr key={`${since} ${room}`}>
            <td>{game}</td>
            <td>{ended ? <a href="#tasks">has left {room}; on_exit is due</a> : <RoomLink room={room} />}</td>
            <td>
              <Time at={since} />
            </td>
            <td>
              <Json data={data} />
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

function Characters({ characters }: PlayerDetails) {
  return (
    <Section title="Characters">
      <Table headings={["Name", "Game", "Room", "Data"]}>
        {characters.map(({ game, name, room, character }) => (
          <tr key={`${game} ${name}`}>
            <td>
              <strong>
                <bdi>{name}</bdi>
              </strong>
            </td>
            <td>{game}</td>
            <td>{room !== null && <RoomLink room={room} />}</td>
            <td>
              <Json data={character} />
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

function Saves({ player }: { player: string }) {
  const api = useContext(ApiContext);
  const load = useCallback(() => api.call("saves", { player }), [api, player]);
  const { value, failure } = usePoll(load, null);
  return (
    <Section title="Saves">
      <Table headings={["Slot", "Version", "Data"]} failure={failure}>
        {value?.saves.map(({ slot, version, data }) => (
          <tr key={slot}>
            <td>
              <strong>
                <bdi>{slot}</bdi>
              </strong>
            </td>
            <td class="muted">v{version}</td>
            <td>
              <Json data={data} />
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
