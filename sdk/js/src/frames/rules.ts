import type { MatchResult } from "../protocol.js";

/** What every member of a match starts from. */
export interface FrameSetup {
  /** A whole number below 2^53. */
  readonly seed: number;
  /** How many seats there are. */
  readonly seats: number;
  /** How many teams there are; 0 without teams. A seat's team is its number modulo this. */
  readonly teams: number;
  /** The game's own options: what the room's maker gave as the option `options`, or null. */
  readonly options: unknown;
}

export interface Frame<Input = unknown> {
  /** It counts from 1. */
  readonly number: number;
  /** A seat may have none, or several. */
  readonly inputs: readonly { readonly seat: number; readonly data: Input }[];
  /** The seats whose players left for good in this frame. */
  readonly left: readonly number[];
}

export type FrameResult = Pick<MatchResult, "winners" | "reason"> & Partial<Pick<MatchResult, "scores" | "ranks">>;

/** A game's simulation. Every client must get the same state from the same set-up and frames. */
export interface FrameRules<State, Input> {
  start(setup: FrameSetup): State;
  /** Another player can send any value. One that fails this test, or makes it throw, never reaches `step`. */
  isInput(data: unknown): data is Input;
  /** Changes the state by one frame. It returns a result to finish the match. */
  step(state: State, frame: Frame<Input>): FrameResult | undefined;
  /** Equal states must give equal bytes, because their SHA-256 is the checksum. */
  save?(state: State): Uint8Array;
  /** Undoes `save`, into a new state that saves to the same bytes. With both, a client that is far behind starts from a snapshot. */
  restore?(bytes: Uint8Array): State;
  /** A hash of 32 bits, for a game that has no `save`. */
  checksum?(state: State): number;
}
