import type { Client } from "../client.js";
import { ParlorError } from "../error.js";
import type { AllRoutes } from "../route-types.js";

export const RETRY_MS = 500;
const PASSING_CAUSES = new Set(["unavailable", "throttled", "busy", "forgotten", "session_lost", "queue_full"]);

/** The calls that are made for one match. Each is safe to repeat, and none has a sequel once the match is gone. */
export class MatchCalls {
  readonly #client: Client;
  #isClosed = false;

  constructor(client: Client) {
    this.#client = client;
  }

  get isClosed(): boolean {
    return this.#isClosed || this.#client.status.state === "closed";
  }

  /** Tries again for as long as the cause of a refusal may pass. After `close`, it rejects with `closed`. */
  async call<Route extends keyof AllRoutes>(
    route: Route,
    args: AllRoutes[Route]["args"],
  ): Promise<AllRoutes[Route]["result"]> {
    while (!this.isClosed) {
      try {
        const result = await this.#client.call(route, args);
        if (!this.isClosed) return result;
      } catch (error) {
        if (!(error instanceof ParlorError && PASSING_CAUSES.has(error.code))) throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    throw new ParlorError("closed", "the runner has left this match");
  }

  close(): void {
    this.#isClosed = true;
  }
}
