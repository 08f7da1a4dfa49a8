import { lookUp, useText } from "../i18n/language.js";
import { Chat } from "../room/chat.js";
import { roomNews } from "../room/commentary.js";
import { LeaveButton, NewMatchButton, ReadyButton, ReplayLink } from "../room/controls.js";
import { NewRating } from "../room/new-rating.js";
import { RoomDetails } from "../room/room-details.js";
import type { Table } from "../room/table.js";
import { markedName } from "../ui/name.js";
import { useRequest } from "../ui/notices.js";
import { useTitle } from "../ui/use-title.js";
import { commentary } from "./commentary.js";
import { Felt } from "./felt.js";
import { ShownHand } from "./hand.js";
import { OwnSeat } from "./own-seat.js";
import { Payout, ScoreSheet } from "./scores.js";
import type { DouDizhuView } from "./view.js";
import { doudizhuWords } from "./words.js";

export function DouDizhuScreen({ table }: { table: Table<DouDizhuView> }) {
  const { client, room, online, ended } = table;
  const { view, seat } = room;
  const text = useText();
  const words = doudizhuWords(text);
  const request = useRequest();
  const running = ended === null && room.phase === "playing";
  const { headline, detail } = commentary(room, text);
  const news = roomNews(table, text);
  const dropped = room.seats.find((player) => player && !player.online);
  useTitle(headline);

  return (
    <main class="doudizhu">
      <Felt room={room} table={table} hands={view.hands}>
        {running && seat !== null ? (
          <OwnSeat key={`${room.match}.${view.redeals}`} table={table} seat={seat} />
        ) : (
          <ShownHand cards={view.hands[seat ?? 0]} count={view.cards_left[seat ?? 0] ?? 0} />
        )}
        {running ? (
          <p class="aside" role="status">
            <span class="spoken">{headline}</span> {dropped ? words.botStandsIn(markedName(dropped, text)) : detail}
          </p>
        ) : (
          <div class="card interval">
            <div class="commentary" role="status">
              <h2>{headline}</h2>
              <p class="muted">
                {detail} <NewRating table={table} /> {news && <span class="news">{news}</span>}
              </p>
            </div>
            <Payout room={room} />
            <div class="buttons">
              <ReadyButton table={table} />
              <NewMatchButton table={table} />
              <ReplayLink table={table} />
            </div>
          </div>
        )}
        <div class="table-menu">
          {running && seat !== null && (
            <button
              type="button"
              disabled={!online || room.seats[seat]?.autoplay}
              onClick={() => request(() => client.call("room.autoplay", { on: true }))}
            >
              {words.autoplay}
            </button>
          )}
          <LeaveButton table={table} />
        </div>
      </Felt>
      <div class="room-panels">
        <ScoreSheet room={room} />
        <Chat table={table} />
        <RoomDetails table={table} rules={lookUp(words.biddings, room.options.bidding) ?? ""} />
        <details class="card how-to-play">
          <summary>{words.howToPlay}</summary>
          {words.rules.map((rule) => (
            <p key={rule} class="muted">
              {rule}
            </p>
          ))}
        </details>
      </div>
    </main>
  );
}
