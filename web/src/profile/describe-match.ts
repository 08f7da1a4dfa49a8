import type { MatchSummary } from "@parlor/client";
import { gameName, gameOf } from "../games.js";
import type { Text } from "../i18n/en.js";
import { dayAndTime } from "../ui/time.js";

/** The game, its options and when it ended, in one line. */
export function describeMatch(match: MatchSummary, text: Text): string {
  const game = gameOf(match.game);
  const when = dayAndTime(match.finished_at, text.language.tag);
  return [gameName(match.game, text), game.describeOptions(match.options, text), when].filter(Boolean).join(" · ");
}
