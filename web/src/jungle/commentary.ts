import type { Text } from "../i18n/en.js";
import { lookUp } from "../i18n/language.js";
import { beforeMatch, type Commentary, voidMatch } from "../room/commentary.js";
import { isVoid } from "../room/outcome.js";
import type { JungleRoom } from "./scene.js";
import { jungleWords } from "./words.js";

/** Where the match stands, from the user's side. */
export function commentary(room: JungleRoom, text: Text): Commentary {
  const words = jungleWords(text);
  if (room.phase === "playing") return { headline: words.name };
  if (!room.result) return beforeMatch(room, text);
  if (isVoid(room.result)) return voidMatch(text);

  const { winners, reason } = room.result;
  const [winner] = winners;
  if (winner === undefined) {
    return { headline: words.draw, detail: lookUp({ knockout: words.bothDown, time: words.byTime }, reason) };
  }
  const loser = words.sides[1 - winner] ?? "";
  const reasons = { knockout: words.byKnockout(loser), time: words.byTime, forfeit: words.byForfeit(loser) };
  const detail = lookUp(reasons, reason);
  if (room.seat === null) return { headline: words.wins(words.sides[winner] ?? ""), detail };
  return { headline: winner === room.seat ? words.youWin : words.youLose, detail };
}
