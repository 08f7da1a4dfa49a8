import { useText } from "../i18n/language.js";
import { SeatControl } from "../room/owner-controls.js";
import { SeatLabel } from "../room/seat-card.js";
import type { Table } from "../room/table.js";
import { minutesAndSeconds } from "../ui/time.js";
import { FULL_HIT_POINTS, type JungleRoom, TICK_RATE } from "./scene.js";
import { jungleWords } from "./words.js";

export function secondsLeft({ phase, tick, view }: JungleRoom): number | null {
  return phase === "waiting"
    ? null
    : Math.max(0, Math.ceil((Number(view.ends_at) - tick) / TICK_RATE) - view.countdown);
}

/** The two players, their hit points and the time. A replay has no `table`. */
export function Scoreboard({ room, table }: { room: JungleRoom; table?: Table }) {
  const text = useText();
  const words = jungleWords(text);
  const seconds = secondsLeft(room);
  return (
    <div class="scoreboard">
      {words.sides.map((side, seat) => {
        const points = room.view.hit_points[seat] ?? 0;
        return (
          <section key={seat} class={`card duelist ${seat === 0 ? "blue" : "red"}`} aria-label={side}>
            <SeatLabel room={room} seat={seat} side={side} />
            {room.phase !== "waiting" && <b aria-hidden="true">{points}</b>}
            {table && <SeatControl table={table} seat={seat} />}
            <progress max={FULL_HIT_POINTS} value={points} aria-label={words.hitPoints(side)} />
          </section>
        );
      })}
      <span class="time-left" role="timer" aria-label={text.room.timeLeft}>
        {seconds === null ? "–:––" : minutesAndSeconds(seconds)}
      </span>
    </div>
  );
}

export function Countdown({ room }: { room: JungleRoom }) {
  const words = jungleWords(useText());
  const { countdown } = room.view;
  if (room.phase !== "playing") return null;
  return (
    <div class="countdown" role="status">
      {countdown > 0 && <span>{words.getReady}</span>}
      <strong key={countdown} class={countdown > 0 ? undefined : "go"}>
        {countdown || words.fight}
      </strong>
    </div>
  );
}
