import { ParlorError } from "@parlor/client";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Text } from "../i18n/en.js";
import { lookUp, useText } from "../i18n/language.js";

const SHOWN_MS = 4000;

const NoticeContext = createContext((_message: string) => {});

/** Shows one short message at a time, over whichever screen is up. */
export function NoticeProvider({ children }: { children: ComponentChildren }) {
  // An object, so that the same message twice restarts the timer.
  const [notice, setNotice] = useState<{ message: string } | null>(null);
  useEffect(() => {
    if (!notice) return undefined;
    const timer = setTimeout(() => setNotice(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <NoticeContext.Provider value={(message) => setNotice({ message })}>
      {children}
      <div class="notices" aria-live="assertive">
        {notice && <p>{notice.message}</p>}
      </div>
    </NoticeContext.Provider>
  );
}

export function useNotice(): (message: string) => void {
  return useContext(NoticeContext);
}

/** A refusal in the user's language. `own` is wording that fits the caller better than the general one. */
export function explain(
  { code, message = "" }: { code: string; message?: string },
  text: Text,
  own: Record<string, string> = {},
): string {
  // A code that the page does not know is a game's own, and only its message explains it.
  const unknown = message ? text.refusedBecause(message) : text.otherRefusal(code);
  const words = lookUp(own, code) ?? lookUp(text.refusals, code) ?? unknown;
  // A ban's message ends in the operator's own words.
  const reason = code === "banned" && /: (.*)/.exec(message)?.[1];
  return reason ? `${words} ${reason}` : words;
}

/** Runs one request at a time, so that a double click counts once, and explains a refusal. */
export function useRequest(own?: Record<string, string>): (request: () => Promise<unknown>) => Promise<void> {
  const text = useText();
  const notify = useNotice();
  const running = useRef(false);
  return async (request) => {
    if (running.current) return;
    running.current = true;
    try {
      await request();
    } catch (error) {
      if (!(error instanceof ParlorError)) throw error;
      notify(explain(error, text, own));
    } finally {
      running.current = false;
    }
  };
}
