import type { Identity, MatchSummary } from "@parlor/client";
import { type Outcome, outcomeFor, placeOf } from "../room/outcome.js";

/** What a finished match was for one of its players. */
export interface OwnPart {
  /** It is `left` for a player whose seat another took, since the result by seat is that other's. */
  outcome: Outcome | "left";
  place?: number;
  opponents: Identity[];
}

export function ownPart({ players, replaced, result }: MatchSummary, player: string): OwnPart {
  const seat = players.findIndex((each) => each.player === player);
  const othersWhere = (wanted: (other: number) => boolean) =>
    players.filter((each, other) => each.player !== "" && other !== seat && wanted(other));
  if (seat < 0) {
    const lastSeat = replaced.find((each) => each.player === player)?.seat;
    return { outcome: "left", opponents: othersWhere((other) => other !== lastSeat) };
  }

  // A summary names no teams, so those who fared the same count as partners.
  const fate = (each: number) => result.ranks?.[each] ?? result.winners.includes(each);
  const rivals = othersWhere((other) => fate(other) !== fate(seat));
  return {
    outcome: outcomeFor(seat, result),
    place: placeOf(seat, result),
    opponents: rivals.length > 0 ? rivals : othersWhere(() => true),
  };
}
