import type { MatchResult } from "@parlor/client";

export type Outcome = "won" | "lost" | "draw" | "void";

/** A match in which nobody moved has no winner, and is no draw either. */
export function isVoid(result: MatchResult | null): boolean {
  return result?.reason === "void" && result.winners.length === 0;
}

export function outcomeFor(seat: number, result: MatchResult): Outcome {
  if (isVoid(result)) return "void";
  if (result.winners.length === 0) return "draw";
  return result.winners.includes(seat) ? "won" : "lost";
}

/** A place says more than a win or a loss only if the match had more than two. */
export function placeOf(seat: number, { ranks = [] }: MatchResult): number | undefined {
  const places = new Set(ranks.filter((place) => place > 0));
  return (places.size > 2 && ranks[seat]) || undefined;
}
