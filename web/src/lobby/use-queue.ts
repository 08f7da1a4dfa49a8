import { type Client, ParlorError, type RoomKind } from "@parlor/client";
import { useLayoutEffect, useState } from "preact/hooks";
import { goTo, HOME } from "../address.js";
import type { Entry } from "../entry/entry.js";
import { useText } from "../i18n/language.js";
import { preferences } from "../storage.js";
import { explain, useNotice } from "../ui/notices.js";

const PREFERENCE = "parlor.bots";
/** The ticket, or the match that it led to, outlived the link. */
const STILL_IN = new Set(["already_queued", "already_in_room"]);

type Wish = RoomKind & Pick<Entry, "args">;

/** The search for a match. It carries on over dropped links, each of which ends the ticket on the server. */
export interface Queue {
  /** Null unless the user is waiting. */
  wanted: Wish | null;
  /** How long the server looks for people before it seats bots; null if it will not. */
  botsAfterMs: number | null;
  allowsBots: boolean;
  allowBots(allowed: boolean): void;
  join(wish: Wish): void;
  cancel(): void;
}

export function useQueue(client: Client, online: boolean): Queue {
  const text = useText();
  const notify = useNotice();
  const [wanted, setWanted] = useState<Wish | null>(null);
  const [botsAfterMs, setBotsAfterMs] = useState<number | null>(null);
  const [allowsBots, setAllowsBots] = useState(() => preferences.getItem(PREFERENCE) !== "false");

  const giveUp = (code: string, message = "") => {
    setWanted(null);
    notify(explain({ code, message }, text, { bad_argument: text.refusedBecause(message) }));
  };
  const takeTicket = async (wish: Wish) => {
    try {
      setBotsAfterMs((await client.call("queue.join", { ...wish, bots: allowsBots })).bots_after_ms);
    } catch (error) {
      if (!(error instanceof ParlorError)) throw error;
      if (!STILL_IN.has(error.code)) giveUp(error.code, error.message);
    }
  };

  // Before the dialog shows, or a quick cancel would reach the server ahead of the ticket.
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new search or a new link needs a new ticket
  useLayoutEffect(() => {
    if (wanted && online) takeTicket(wanted);
  }, [wanted, online]);

  useLayoutEffect(() => {
    if (!wanted) return undefined;
    const listeners = [
      client.on("room", (room) => {
        if (!room) return;
        setWanted(null);
        goTo(HOME);
      }),
      client.on("unqueued", ({ reason, message }) => {
        // Only on_enter's refusal has a message, and its code may be any word.
        if (message !== undefined) giveUp(reason, message);
        else if (reason === "dropped") setWanted((wish) => wish && { ...wish });
        else if (reason !== "left") giveUp(reason);
      }),
      client.on("status", ({ state }) => state === "closed" && setWanted(null)),
    ];
    return () => {
      for (const remove of listeners) remove();
    };
  });

  return {
    wanted,
    botsAfterMs,
    allowsBots,
    allowBots(allowed) {
      preferences.setItem(PREFERENCE, String(allowed));
      setAllowsBots(allowed);
    },
    join(wish) {
      setBotsAfterMs(null);
      setWanted(wish);
    },
    cancel() {
      setWanted(null);
      client.call("queue.leave", {}).catch((error) => {
        // Either the match came first, and is on screen, or the ticket went with the session.
        if (!(error instanceof ParlorError)) throw error;
      });
    },
  };
}
