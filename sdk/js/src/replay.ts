import { applyPatch, type Patch } from "./patch.js";
import type { RoomView } from "./protocol.js";
import type { MatchSummary, ReplayPage } from "./routes/built-in.js";

/** What a watcher saw at one moment of a match. It shares with the frame before it whatever did not change. */
export interface ReplayFrame<View = unknown> extends Pick<RoomView<View>, "phase" | "result" | "tick" | "view"> {
  /** Room time, in milliseconds. */
  readonly time: number;
}

/** A finished match. Iterating it gives its frames in order, and fetches each page when that is reached. */
export interface Replay<View = unknown> extends AsyncIterable<ReplayFrame<View>> {
  readonly summary: MatchSummary;
}

export async function openReplay<View>(fetchPage: (from?: number) => Promise<ReplayPage>): Promise<Replay<View>> {
  const first = await fetchPage();
  const { steps, next, ...summary } = first;
  return {
    summary,
    async *[Symbol.asyncIterator]() {
      let seen: unknown = null;
      for (let page = first; ; page = await fetchPage(page.next)) {
        for (const { time, patch } of page.steps) {
          seen = applyPatch(seen, patch as Patch);
          yield { ...(seen as ReplayFrame<View>), time };
        }
        if (page.next === null) return;
      }
    },
  };
}
