import { type Client, type GameDescription, ParlorError, type RoomView, type ValueType } from "@parlor/client";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useText } from "../i18n/language.js";
import { sitsOut } from "../room/seating.js";
import { useLoading } from "../ui/loading.js";
import { writeJson } from "./json.js";
import { ValueForm } from "./value-form.js";
import { PlainView } from "./view.js";
import { plainWords } from "./words.js";

const LINES_KEPT = 50;

interface Line {
  id: number;
  name: string;
  detail: string;
  refused: boolean;
}

/** Logs the refusal of a call. */
type Attempt = (call: Promise<unknown>) => void;

/** All that one member can see and do in a game that has no screen. */
export function Desk({ client, room: given }: { client: Client; room: RoomView }) {
  const words = plainWords(useText());
  const { room, game } = useLiveRoom(client, given);
  const [lines, attempt] = useLog(client);
  const plays = room.seat !== null && !sitsOut(room, room.seat);
  return (
    <>
      {game?.frame_sync && <p class="muted">{words.frameSync}</p>}
      <PlainView view={room.view} />
      {plays && game?.command && (
        <section class="commands">
          <h3 class="label">{words.commands}</h3>
          {game.command.parts.map((command) => (
            <ValueForm
              key={command.tag}
              type={command}
              action={command.tag}
              onSubmit={(fields) => attempt(client.act({ ...fields, do: command.tag }))}
            />
          ))}
        </section>
      )}
      {plays && game?.control && <Steering client={client} control={game.control} attempt={attempt} />}
      <section>
        <h3 class="label">{words.log}</h3>
        <div class="plain-log" role="log">
          {lines.length === 0 && <p class="muted">{words.quiet}</p>}
          {lines.map(({ id, name, detail, refused }) => (
            <p key={id} class={refused ? "bad" : undefined}>
              <b>{name}</b> {detail}
            </p>
          ))}
        </div>
      </section>
    </>
  );
}

/** The chosen control is sent again with each tick, as a held key's would be. */
function Steering({ client, control, attempt }: { client: Client; control: ValueType; attempt: Attempt }) {
  const words = plainWords(useText());
  const held = useRef<unknown>(null);
  useLayoutEffect(() => {
    const listeners = [
      client.on("tick", ({ room }) => held.current && client.control(held.current, room.tick)),
      client.on("error", () => {
        held.current = null;
      }),
    ];
    return () => {
      for (const remove of listeners) remove();
    };
  }, [client]);
  // Sending it once here shows the refusal of a value that cannot be sent, and does not hold that.
  const hold = async (value: unknown) => {
    client.control(value, client.room?.tick ?? 0);
    held.current = value;
  };
  return (
    <section>
      <h3 class="label">{words.control}</h3>
      <ValueForm type={control} action={words.steer} startsAtRest onSubmit={(value) => attempt(hold(value))} />
    </section>
  );
}

/** Follows ticks too. A reloaded game sends a whole view, and may have other commands. */
function useLiveRoom(client: Client, given: RoomView): { room: RoomView; game?: GameDescription } {
  const [, setTick] = useState(0);
  const [views, setViews] = useState(0);
  useLayoutEffect(() => client.on("tick", ({ room }) => setTick(room.tick)), [client]);
  useLayoutEffect(() => client.on("view", () => setViews((count) => count + 1)), [client]);
  const { game } = given;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a whole view is a reason to load again
  const describe = useCallback(() => client.call("game.describe", { game }), [client, game, views]);
  return { room: client.room ?? given, game: useLoading(describe).value };
}

/** Newest first. */
function useLog(client: Client): [lines: Line[], attempt: Attempt] {
  const [lines, setLines] = useState<Line[]>([]);
  const add = useCallback((name: string, detail: string, refused: boolean) => {
    setLines((last) => [{ id: (last[0]?.id ?? 0) + 1, name, detail, refused }, ...last].slice(0, LINES_KEPT));
  }, []);
  useLayoutEffect(() => client.on("event", ({ name, data }) => add(name, writeJson(data), false)), [client, add]);
  useLayoutEffect(() => client.on("error", ({ code, message }) => add(code, message, true)), [client, add]);
  const attempt = (call: Promise<unknown>) =>
    call.catch((error) => {
      if (!(error instanceof ParlorError)) throw error;
      add(error.code, error.message, true);
    });
  return [lines, attempt];
}
