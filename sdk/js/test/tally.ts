import type { FrameRules, FrameSetup } from "../src/frames/index.js";

export interface Tally {
  /** It depends on the seed, and on every input and leaving with its seat, frame and order. */
  hash: number;
  setup: FrameSetup;
}

/** A whole number is added to the hash. `{ winners }` finishes the match. */
export type TallyInput = number | { winners: number[] };

const mix = (hash: number, value: number) => Math.imul(hash ^ value, 16_777_619) >>> 0;

/** The least game in which any wrong frame shows. Its saved state is large enough to travel in three pieces. */
export const tally = {
  start: (setup) => ({ hash: setup.seed % 2 ** 32, setup }),
  isInput: (data): data is TallyInput => Number.isInteger(data) || Array.isArray((data as { winners: [] }).winners),
  step(state, { number, inputs, left }) {
    state.hash = [number, ...left].reduce(mix, state.hash);
    for (const { seat, data } of inputs) {
      if (typeof data !== "number") return { winners: data.winners, reason: "tally" };
      state.hash = mix(mix(state.hash, seat), data);
    }
    return undefined;
  },
  save: (state) => new TextEncoder().encode(JSON.stringify(state).padStart(70_000)),
  restore: (bytes) => JSON.parse(new TextDecoder().decode(bytes)),
} satisfies FrameRules<Tally, TallyInput>;

export const tallyWithoutSnapshots: FrameRules<Tally, TallyInput> = {
  start: tally.start,
  isInput: tally.isInput,
  step: tally.step,
  checksum: ({ hash }) => hash,
};
