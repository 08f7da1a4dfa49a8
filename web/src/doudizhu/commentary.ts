import type { Text } from "../i18n/en.js";
import { beforeMatch, type Commentary, voidMatch } from "../room/commentary.js";
import { isVoid } from "../room/outcome.js";
import { nameInSeat } from "../room/players.js";
import type { DouDizhuRoom } from "./view.js";
import { doudizhuWords } from "./words.js";

/** Where the match stands, from the user's side of the table. */
export function commentary(room: DouDizhuRoom, text: Text): Commentary {
  if (isVoid(room.result)) return voidMatch(text);
  const words = doudizhuWords(text);
  const { result, seat, view } = room;
  if (view.turn !== null) {
    const redealt = view.stage === "bidding" && view.redeals > 0;
    return {
      headline: view.turn === seat ? words.yourTurn : words.turnOf(nameInSeat(room, view.turn, text)),
      detail: redealt ? words.redealt : undefined,
    };
  }
  if (!result) return beforeMatch(room, text);

  const facts = [
    result.reason === "forfeit" && words.byForfeit,
    view.spring && words.springs[view.spring],
    `${words.stake} ${Math.max(view.stake, 1)} × ${view.multiplier}`,
  ];
  const detail = facts.filter(Boolean).join(" · ");
  if (seat !== null) return { headline: result.winners.includes(seat) ? words.youWin : words.youLose, detail };
  if (view.landlord === null) return { headline: words.calledOff, detail };
  return { headline: words.wins[result.winners.includes(view.landlord) ? "landlord" : "peasant"], detail };
}
