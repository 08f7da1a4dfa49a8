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
