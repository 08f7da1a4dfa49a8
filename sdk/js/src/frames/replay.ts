import type { Client } from "../client.js";
import type { FramePush } from "../protocol.js";
import type { MatchFramePage } from "../routes/built-in.js";
import type { Frame, FrameResult, FrameRules } from "./rules.js";
import { Simulation } from "./simulation.js";

/** A finished match. Each turn of a `for await` runs one frame, and a page is fetched when it is reached. */
export class FrameReplay<State, Input> implements AsyncIterable<Frame<Input>> {
  readonly #fetchPage: (from: number) => Promise<MatchFramePage>;
  readonly #first: MatchFramePage;
  readonly #rules: FrameRules<State, Input>;
  #simulation: Simulation<State, Input>;

  private constructor(
    fetchPage: (from: number) => Promise<MatchFramePage>,
    first: MatchFramePage,
    rules: FrameRules<State, Input>,
  ) {
    this.#fetchPage = fetchPage;
    this.#first = first;
    this.#rules = rules;
    this.#simulation = this.#start();
  }

  static async open<State, Input>(
    client: Client,
    match: string,
    rules: FrameRules<State, Input>,
  ): Promise<FrameReplay<State, Input>> {
    const fetchPage = (from: number) => client.call("match.frames", { match, from });
    return new FrameReplay(fetchPage, await fetchPage(1), rules);
  }

  /** Frames a second. */
  get tickRate(): number {
    return this.#first.tick_rate;
  }

  /** The state after the last frame that was run. */
  get state(): State {
    return this.#simulation.state;
  }

  /** What the rules returned, once they have finished the match. It stays null if the server ended it first. */
  get result(): FrameResult | null {
    return this.#simulation.result;
  }

  /** Each loop starts again from frame 1. */
  async *[Symbol.asyncIterator](): AsyncIterator<Frame<Input>> {
    const simulation = this.#start();
    this.#simulation = simulation;
    for (let page = this.#first; ; page = await this.#fetchPage(page.next)) {
      for (const frame of page.frames) {
        // The rules may keep and change an input, which the next loop must not see.
        yield simulation.step(structuredClone(frame) as FramePush);
        if (simulation.result) return;
      }
      if (page.next === null) return;
    }
  }

  #start(): Simulation<State, Input> {
    const { seed, seats, teams, options } = this.#first;
    return new Simulation(this.#rules, { seed, seats, teams, options }, console.error);
  }
}
