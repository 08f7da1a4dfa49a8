import { useText } from "../i18n/language.js";
import { isVoid } from "../room/outcome.js";
import { SeatControl } from "../room/owner-controls.js";
import { SeatCard } from "../room/seat-card.js";
import type { Table } from "../room/table.js";
import { TurnClock } from "../room/turn-clock.js";
import { colorOfSeat, type GomokuRoom } from "./position.js";
import { gomokuWords } from "./words.js";

/** A replay has no `table`. */
export function Seats({ room, table }: { room: GomokuRoom; table?: Table }) {
  const { colors } = gomokuWords(useText());
  return (
    <ul class="seats">
      {[0, 1].map((seat) => {
        const color = colorOfSeat(room, seat);
        return (
          <SeatCard
            key={seat}
            room={room}
            seat={seat}
            emblem={<span class={`stone ${color ?? "undecided"}`} />}
            side={color ? colors[color] : undefined}
            highlighted={color !== null && !isVoid(room.result) && color === (room.view.turn ?? room.view.winner)}
          >
            {table && <TurnClock table={table} seat={seat} />}
            {table && <SeatControl table={table} seat={seat} />}
          </SeatCard>
        );
      })}
    </ul>
  );
}
