import { useCallback, useState } from "preact/hooks";
import { usePoll } from "./use-poll.js";

/** Loads a list one page at a time. `pager` has the buttons that turn the pages. */
export function usePages<Place, Page extends { readonly next: Place | null }>(
  load: (after: Place | null) => Promise<Page>,
) {
  const [places, setPlaces] = useState<Place[]>([]);
  const after = places.at(-1) ?? null;
  const loadPage = useCallback(() => load(after), [load, after]);
  const polled = usePoll(loadPage, null);
  const next = polled.value?.next ?? null;
  const pager = (places.length > 0 || next !== null) && (
    <div class="footnote">
      <button type="button" class="tiny" disabled={places.length === 0} onClick={() => setPlaces(places.slice(0, -1))}>
        Previous
      </button>{" "}
      <button
        type="button"
        class="tiny"
        disabled={next === null || next === after}
        onClick={() => next !== null && setPlaces([...places, next])}
      >
        Next
      </button>
    </div>
  );
  return { ...polled, pager };
}
