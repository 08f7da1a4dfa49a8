import type { Identity, Player } from "@parlor/client";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useText } from "../i18n/language.js";
import { markedName, Name } from "../ui/name.js";
import { useRequest } from "../ui/notices.js";
import { submitting } from "../ui/submitting.js";
import type { Table } from "./table.js";

const MAX_LENGTH = 200;
/** Within this many pixels of its end, the log follows new lines. */
const FOLLOW_PX = 24;

export function Chat({ table }: { table: Table }) {
  const { client, room, chat, online, ended } = table;
  const text = useText();
  const [muted, mute] = useMuted(table);
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const usable = online && ended === null;
  // A world lists no members, so there they are known only by what they have said.
  const speakers = new Map(chat.map((line) => [line.player, line]));
  const members: (Identity | null)[] =
    room.seats.length > 0 ? [...room.seats, ...room.watchers] : [...speakers.values()];
  const silenced = members.filter((who): who is Identity => !!who && muted.includes(who.player));

  useLayoutEffect(() => {
    if (chat.length > 0 && following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [chat]);

  return (
    <section class="card chat" aria-label={text.chat.title}>
      <div
        ref={log}
        role="log"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < FOLLOW_PX;
        }}
      >
        {chat.length === 0 && <p class="muted">{text.chat.empty}</p>}
        {chat
          .filter((line) => !muted.includes(line.player))
          .map((line) => (
            <p key={line.id}>
              {usable && line.player !== client.identity?.player && (
                <button
                  type="button"
                  class="quiet tiny"
                  aria-label={text.chat.muteName(markedName(line, text))}
                  onClick={() => mute(line, true)}
                >
                  {text.chat.mute}
                </button>
              )}
              <span class={line.seat === null ? "speaker watcher" : "speaker"}>
                <Name who={line} />
              </span>{" "}
              <bdi>{line.text}</bdi>
            </p>
          ))}
      </div>
      {silenced.length > 0 && (
        <div class="chips">
          {silenced.map((who) => (
            <button
              key={who.player}
              type="button"
              class="tiny"
              aria-label={text.chat.unmuteName(markedName(who, text))}
              disabled={!usable}
              onClick={() => mute(who, false)}
            >
              <Name who={{ ...who, name: text.chat.unmuteName(who.name) }} />
            </button>
          ))}
        </div>
      )}
      <Composer table={table} usable={usable} />
    </section>
  );
}

function Composer({ table: { client }, usable }: { table: Table; usable: boolean }) {
  const text = useText().chat;
  const request = useRequest(text.refusals);
  const [draft, setDraft] = useState("");
  // A refused line stays in the field, and so does whatever was typed while it was on its way.
  const send = () =>
    request(async () => {
      await client.call("room.chat", { text: draft.replace(/\s+/g, " ").trim() });
      setDraft((now) => (now.startsWith(draft) ? now.slice(draft.length) : now));
    });
  return (
    <form class="input-row" onSubmit={submitting(send)}>
      <input
        type="text"
        value={draft}
        placeholder={text.message}
        aria-label={text.message}
        maxLength={MAX_LENGTH}
        autocomplete="off"
        enterkeyhint="send"
        onInput={(event) => setDraft(event.currentTarget.value)}
      />
      <button type="submit" disabled={!usable || draft.trim() === ""}>
        {text.send}
      </button>
    </form>
  );
}

function useMuted({ client, ended }: Table): [muted: readonly string[], mute: (who: Player, muted: boolean) => void] {
  const request = useRequest(useText().room.refusals);
  const [muted, setMuted] = useState<readonly string[]>([]);

  // The server remembers over a reload. If it refuses to say, the user is out of the room and nobody can be heard.
  useEffect(() => {
    if (ended !== null) return;
    client.call("room.mute", {}).then(
      (answer) => setMuted(answer.muted),
      () => {},
    );
  }, [client, ended]);

  return [
    muted,
    ({ player }, on) => request(async () => setMuted((await client.call("room.mute", { player, muted: on })).muted)),
  ];
}
