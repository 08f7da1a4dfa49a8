import { useText } from "../i18n/language.js";
import { namedInSeat } from "../room/players.js";
import { Name } from "../ui/name.js";
import { Signed } from "../ui/signed.js";
import { type DouDizhuRoom, SEATS } from "./view.js";
import { doudizhuWords } from "./words.js";

/** What each seat won or paid in the match that has just ended. */
export function Payout({ room }: { room: DouDizhuRoom }) {
  const text = useText();
  const { result } = room;
  if (!result) return null;
  return (
    <dl class="payout">
      {SEATS.map((seat) => (
        <div key={seat}>
          <dt class="muted">
            <Name who={namedInSeat(room, seat, text)} />
          </dt>
          <dd>
            <Signed value={result.scores[seat] ?? 0} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** The totals of the table, above its rounds from the latest back. */
export function ScoreSheet({ room }: { room: DouDizhuRoom }) {
  const text = useText();
  const words = doudizhuWords(text);
  const { totals, rounds } = room.sheet;
  const latest = room.phase === "playing" ? room.match - 1 : room.match;
  const row = (heading: string, scores: readonly number[]) => (
    <tr key={heading}>
      <th scope="row">{heading}</th>
      {SEATS.map((seat) => (
        <td key={seat}>
          <Signed value={scores[seat] ?? 0} />
        </td>
      ))}
    </tr>
  );
  return (
    <section class="card score-sheet">
      <table aria-label={words.scoreSheet}>
        <thead>
          <tr>
            <th scope="col">{words.scores}</th>
            {SEATS.map((seat) => (
              <th key={seat} scope="col">
                {room.seats[seat] ? <Name who={namedInSeat(room, seat, text)} /> : "–"}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row(words.total, totals)}
          {[...rounds].reverse().map((scores, age) => row(words.round(latest - age), scores))}
        </tbody>
      </table>
    </section>
  );
}
