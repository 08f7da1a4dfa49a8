const ARRIVALS_KEPT = 60;
/** The buffer waits for all but the latest few arrivals, so that one hiccup does not add lag. */
const ON_TIME_SHARE = 0.95;
/** Nor does it wait for those this much later than most: they came in a burst after a stall. */
const MAX_JITTER_MS = 100;
/** How much faster or slower than real time it may run. */
const SLEW = 0.1;
const JUMP_MS = 250;

/**
 * Says which of the server's ticks or frames to show. It stays just far enough behind their arrivals that the next one
 * has nearly always come: one step on a steady link, and more with jitter.
 */
export class JitterBuffer {
  /** For each recent step, when step 0 would have arrived with the same delay. */
  #origins: number[] = [];
  #origin = 0;
  #stepsPerMs = 0;
  #position = 0;
  #readAt = 0;

  arrived(now: number, step: number, stepsPerSecond: number): void {
    if (this.#origins.length === 0) [this.#position, this.#readAt] = [step - 1, now];
    this.#stepsPerMs = stepsPerSecond / 1000;
    this.#origins = [...this.#origins.slice(1 - ARRIVALS_KEPT), now - (step * 1000) / stepsPerSecond];
    const sorted = [...this.#origins].sort((a, b) => a - b);
    const percentile = (share: number) => sorted[Math.ceil(sorted.length * share) - 1] as number;
    this.#origin = Math.min(percentile(ON_TIME_SHARE), percentile(0.5) + MAX_JITTER_MS);
  }

  /** The step to show, with a fraction. It never passes `newest`, and goes back only after `restart`. */
  at(now: number, newest: number): number {
    if (this.#origins.length === 0) return newest;
    const elapsed = Math.max(0, now - this.#readAt) * this.#stepsPerMs;
    const behind = (now - this.#origin) * this.#stepsPerMs - 1 - (this.#position + elapsed);
    const slewed = Math.max(-SLEW * elapsed, Math.min(behind, SLEW * elapsed));
    const mended = behind > JUMP_MS * this.#stepsPerMs ? behind : slewed;
    this.#position = Math.min(this.#position + elapsed + mended, newest);
    this.#readAt = Math.max(now, this.#readAt);
    return this.#position;
  }

  restart(): void {
    this.#origins = [];
  }
}
