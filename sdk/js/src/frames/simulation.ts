import type { FramePush } from "../protocol.js";
import type { Frame, FrameResult, FrameRules, FrameSetup } from "./rules.js";

/** A game's state, and how far it has come. */
export class Simulation<State, Input> {
  readonly #rules: FrameRules<State, Input>;
  readonly #failed: (error: unknown) => void;
  state: State;
  frame = 0;
  result: FrameResult | null = null;

  constructor(rules: FrameRules<State, Input>, setup: FrameSetup, failed: (error: unknown) => void) {
    this.#rules = rules;
    this.#failed = failed;
    // The rules may keep and change the options, which the next match or replay must not see.
    this.state = rules.start(structuredClone(setup));
  }

  /** Runs the next frame, and returns it as the rules saw it. */
  step([number, sent, left = []]: FramePush): Frame<Input> {
    const inputs = sent.flatMap(([seat, data]) => (this.#isInput(data) ? [{ seat, data }] : []));
    const frame = { number, inputs, left };
    this.frame = number;
    try {
      const result = this.#rules.step(this.state, frame) ?? null;
      if (result && !Array.isArray(result.winners))
        throw new TypeError("a result needs winners, which is a list of seats");
      this.result = result;
    } catch (error) {
      // The rules throw at the same place on every client, so all can go on. To stop would let one input end the match.
      this.#failed(error);
    }
    return frame;
  }

  #isInput(data: unknown): data is Input {
    try {
      return this.#rules.isInput(data);
    } catch {
      return false;
    }
  }
}
