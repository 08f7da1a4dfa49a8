import type { gomoku } from "@parlor/client";
import type { Text } from "../i18n/en.js";
import { lookUp } from "../i18n/language.js";
import { beforeMatch, type Commentary, voidMatch } from "../room/commentary.js";
import { isVoid } from "../room/outcome.js";
import { type Color, colorOfMove, colorOfSeat, type GomokuRoom, pointName } from "./position.js";
import { type GomokuWords, gomokuWords } from "./words.js";

/** Where the match stands, from the user's side of the board. */
export function commentary(room: GomokuRoom, text: Text): Commentary {
  if (isVoid(room.result)) return voidMatch(text);
  const { turn, winner } = room.view;
  if (room.phase === "playing" && turn) return duringMatch(room, turn, gomokuWords(text));
  if (room.phase === "over" && winner) return afterMatch(room, winner, gomokuWords(text));
  return beforeMatch(room, text);
}

/** What has just happened, in a replay. */
export function replayCommentary(room: GomokuRoom, text: Text): Commentary {
  if (isVoid(room.result)) return voidMatch(text);
  const words = gomokuWords(text);
  const { moves, winner } = room.view;
  if (winner) return afterMatch(room, winner, words);
  const last = moves.at(-1);
  if (!last) return { headline: words.emptyBoard, detail: words.turnOf(words.colors.black) };
  const color = words.colors[colorOfMove(moves.length - 1)];
  return { headline: words.moveNumber(moves.length), detail: words.played(color, pointName(last)) };
}

function duringMatch(room: GomokuRoom, turn: Color, text: GomokuWords): Commentary {
  const { moves, forbidden } = room.view;
  const last = moves.at(-1);
  const progress = [text.moveNumber(moves.length + 1), last && text.lastPlayed(pointName(last))];
  return {
    headline: turn === colorOfSeat(room, room.seat) ? text.yourTurn : text.turnOf(text.colors[turn]),
    detail: forbidden.length > 0 ? text.forbiddenHint : progress.filter(Boolean).join(" · "),
  };
}

function afterMatch(room: GomokuRoom, winner: gomoku.Winner, text: GomokuWords): Commentary {
  if (winner === "draw") return { headline: text.draw, detail: text.byFullBoard };
  const loser = text.colors[winner === "black" ? "white" : "black"];
  const reasons = {
    line: text.byLine(text.colors[winner]),
    resigned: text.byResignation(loser),
    time: text.byTime(loser),
    forfeit: text.byForfeit(loser),
  };
  const detail = lookUp(reasons, room.result?.reason);
  if (room.seat === null) return { headline: text.wins(text.colors[winner]), detail };
  return { headline: winner === colorOfSeat(room, room.seat) ? text.youWin : text.youLose, detail };
}
