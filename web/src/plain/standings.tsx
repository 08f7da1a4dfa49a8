import type { RoomView } from "@parlor/client";
import { useText } from "../i18n/language.js";
import { isVoid } from "../room/outcome.js";
import { namedInSeat } from "../room/players.js";
import { sitsOut } from "../room/seating.js";
import { Name } from "../ui/name.js";
import { plainWords } from "./words.js";

interface Standing {
  seat: number;
  place?: number;
  score?: number;
}

/** Best first. It is empty for a result that one line can tell: one without places, and with two scores at most. */
export function standingsOf(room: RoomView): Standing[] {
  if (!room.result || isVoid(room.result)) return [];
  const { ranks, scores } = room.result;
  if (ranks) {
    const placed = ranks.map((place, seat) => ({ seat, place, score: scores[seat] })).filter(({ place }) => place > 0);
    return placed.sort((one, other) => one.place - other.place);
  }
  if (scores.length <= 2) return [];
  const played = (seat: number) => room.seats[seat] && !sitsOut(room, seat);
  const scored = scores
    .map((score, seat) => ({ seat, score }))
    .filter(({ seat, score }) => score !== 0 || played(seat));
  return scored.sort((one, other) => other.score - one.score);
}

export function Standings({ room }: { room: RoomView }) {
  const text = useText();
  const words = plainWords(text);
  const standings = standingsOf(room);
  if (standings.length === 0) return null;
  return (
    <ol class="card standings" aria-label={words.standings}>
      {standings.map(({ seat, place, score }) => (
        <li key={seat} class={room.result?.winners.includes(seat) ? "news" : undefined}>
          {place && <b>{text.result.place(place)}</b>}{" "}
          <span class="about">
            {room.seats[seat] ? <Name who={namedInSeat(room, seat, text)} /> : words.seat(seat)}
          </span>{" "}
          {score}
        </li>
      ))}
    </ol>
  );
}
