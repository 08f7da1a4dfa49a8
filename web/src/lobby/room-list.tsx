import type { Client, RoomSummary } from "@parlor/client";
import { ARPG } from "../arpg/view.js";
import { gameName, gameOf } from "../games.js";
import { useText } from "../i18n/language.js";
import { Names, seatedIn } from "../ui/name.js";
import { PagedHeading, useTrail } from "../ui/pager.js";
import type { Entrance } from "./use-entrance.js";
import { useRoomPage } from "./use-room-page.js";

export function RoomList({ client, entrance }: { client: Client; entrance: Entrance }) {
  const { lobby } = useText();
  const trail = useTrail();
  const page = useRoomPage(client, trail);
  return (
    <section class="listing room-list">
      <PagedHeading title={lobby.rooms} trail={trail} next={page?.next} />
      {page?.rooms.length === 0 && <p class="empty">{lobby.noRooms}</p>}
      <ul>
        {page?.rooms.map((summary) => (
          <Entry key={summary.room} summary={summary} entrance={entrance} />
        ))}
      </ul>
    </section>
  );
}

function Entry({ summary, entrance }: { summary: RoomSummary; entrance: Entrance }) {
  const text = useText();
  const { lobby } = text;
  const { room, game, phase, watchers, free, locked } = summary;
  const destination = { room, game, locked };
  const takesLateJoins = phase === "playing" && free > 0 && game !== ARPG;
  const details = [
    gameName(game, text),
    gameOf(game).describeOptions(summary.options, text),
    room,
    watchers > 0 && lobby.watching(watchers),
  ];
  return (
    <li class="card">
      <div class="about">
        <strong>
          <Names all={seatedIn(summary)} separator={summary.seats === 2 ? lobby.versus : lobby.and} />
        </strong>
        <span class="muted">
          <span class={`phase ${phase}`}>
            {lobby.phase[phase]}
            {(phase === "waiting" || takesLateJoins) && ` ${summary.taken}/${summary.seats}`}
          </span>{" "}
          · {details.filter(Boolean).join(" · ")}
        </span>
        <Labels summary={summary} />
      </div>
      {game !== ARPG && (
        <button type="button" class="small" onClick={() => entrance.watch(destination)}>
          {lobby.watch}
        </button>
      )}
      {free > 0 && (
        <button type="button" class="primary small" onClick={() => entrance.join(destination)}>
          {lobby.join}
        </button>
      )}
    </li>
  );
}

/** Whether the room is locked, and the properties that it shows. */
function Labels({ summary: { locked, properties } }: { summary: RoomSummary }) {
  const text = useText();
  const entries = Object.entries(properties ?? {});
  if (!locked && entries.length === 0) return null;
  return (
    <p class="labels">
      {locked && <span class="news">{text.room.locked}</span>}
      {entries.map(([name, value]) => (
        <span key={name}>
          <bdi class="muted">{name}</bdi> <bdi>{String(value)}</bdi>
        </span>
      ))}
    </p>
  );
}
