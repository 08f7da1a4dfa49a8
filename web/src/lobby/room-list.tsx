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
  const { room, phase, watchers } = summary;
  const details = [
    gameName(summary.game, text),
    gameOf(summary.game).describeOptions(summary.options, text),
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
            {phase === "waiting" && ` ${summary.taken}/${summary.seats}`}
          </span>{" "}
          · {details.filter(Boolean).join(" · ")}
        </span>
      </div>
      {summary.game !== ARPG && (
        <button type="button" class="small" onClick={() => entrance.watch(room)}>
          {lobby.watch}
        </button>
      )}
      {summary.taken < summary.seats && (
        <button type="button" class="primary small" onClick={() => entrance.join(room)}>
          {lobby.join}
        </button>
      )}
    </li>
  );
}
