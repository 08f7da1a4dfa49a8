import { type RoomView, teamOf } from "@parlor/client";
import { createElement } from "preact";
import type { Text } from "../i18n/en.js";
import { useText } from "../i18n/language.js";
import { beforeMatch, type Commentary, voidMatch } from "../room/commentary.js";
import { isVoid } from "../room/outcome.js";
import { nameInSeat } from "../room/players.js";
import { sitsOut } from "../room/seating.js";
import { writeJson } from "./json.js";
import { standingsOf } from "./standings.js";
import { plainWords } from "./words.js";

/** A view exactly as it came, a field on each line, which may break after a comma. */
export function PlainView({ view }: { view: unknown }) {
  const words = plainWords(useText());
  return (
    <section aria-label={words.view}>
      <h3 class="label">{words.view}</h3>
      <dl class="plain-view">
        {Object.entries(view ?? {}).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>{" "}
            <dd>
              {writeJson(value)
                .match(/[^,]*,|[^,]+/g)
                ?.flatMap((part) => [part, createElement("wbr", null)])}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function plainCommentary(room: RoomView, text: Text): Commentary {
  const words = plainWords(text);
  if (room.phase === "waiting") return beforeMatch(room, text);
  if (!room.result) {
    const advice = room.late_join ? words.mayJoin : words.mustWait;
    return { headline: words.running, detail: sitsOut(room, room.seat) ? advice : undefined };
  }
  if (isVoid(room.result)) return voidMatch(text);
  const { winners, reason, scores } = room.result;
  const tellsScores = scores.length > 0 && standingsOf(room).length === 0;
  return {
    headline: winners.length === 0 ? words.draw : words.won(namesOf(winners, room, text)),
    detail: [reason, tellsScores && words.scores(scores.join(" : "))].filter(Boolean).join(" · "),
  };
}

/** A team goes by its own name, and a seat whose player has left by its number. */
function namesOf(seats: readonly number[], room: RoomView, text: Text): string {
  const [team = null, ...otherTeams] = new Set(seats.map((seat) => teamOf(room, seat)));
  if (team !== null && otherTeams.length === 0) return text.room.team(team);
  const nameOf = (seat: number) => (room.seats[seat] ? nameInSeat(room, seat, text) : plainWords(text).seat(seat));
  return seats.map(nameOf).join(text.lobby.and);
}
