import type { Client, GameDescription } from "@parlor/client";
import { useLayoutEffect, useState } from "preact/hooks";
import { isUndeclared } from "../entry/entry.js";
import { useText } from "../i18n/language.js";
import { Placeholder } from "../ui/loading.js";
import { useTitle } from "../ui/use-title.js";
import { useDescription } from "../use-description.js";
import { Cast, MAX_PLAYERS } from "./cast.js";
import { Member } from "./member.js";
import { readFields, ValueFields } from "./value-fields.js";
import { FormRow } from "./value-form.js";
import { plainWords, whyUnplayable } from "./words.js";

/** Lets an author play every seat of a game. */
export function PlaygroundPage({ client, game }: { client: Client; game: string }) {
  const text = useText();
  const words = plainWords(text);
  const loading = useDescription(client, game);
  const [cast, setCast] = useState<Cast | null>(null);
  const [members, setMembers] = useState<readonly Client[]>([]);
  const [failure, setFailure] = useState<Error | null>(null);
  useLayoutEffect(() => () => cast?.dismiss(), [cast]);
  useTitle(`${game} · ${words.playground}`);

  const open = ({ options, entry_args }: GameDescription, form: FormData) => {
    const kind = { game, options: readFields(options, "options", form) };
    const next = new Cast(words, entry_args ? readFields(entry_args, "args", form) : undefined);
    setCast(next);
    setMembers([]);
    setFailure(null);
    next
      .gather(kind, Number(form.get("players")) || MAX_PLAYERS)
      .then(setMembers, (error) => next.dismissed || setFailure(error));
  };

  const addPlayer = async (seat: number) => {
    if (!cast) return;
    const player = await cast.seatPlayer(seat);
    // A newcomer takes the place of those who have left, so that the page has a limit.
    const gone = members.filter((member) => !member.room);
    for (const member of gone) cast.release(member);
    const staying = members.filter((member) => member.room);
    if (!cast.dismissed) setMembers([...staying.slice(0, -1), player, ...staying.slice(-1)]);
  };

  const content = () => {
    const description = loading.value;
    if (!description) return <Placeholder loading={loading} />;
    const obstacle = whyUnplayable(description, text);
    if (obstacle) return <p class="empty">{obstacle}</p>;
    const { options, entry_args: args } = description;
    return (
      <FormRow action={cast ? words.reopen : words.open} onSubmit={(form) => open(description, form)}>
        <ValueFields type={options} group="options" hasDefaults />
        {args && <ValueFields type={args} group="args" hasDefaults={isUndeclared(args)} />}
        <label class="field">
          <span class="label">{words.players}</span>
          <input type="number" name="players" min={1} max={MAX_PLAYERS} placeholder={words.everySeat} />
        </label>
      </FormRow>
    );
  };

  return (
    <main class="playground stack">
      <div>
        <h1>{game}</h1>
        <p class="muted">{words.intro}</p>
      </div>
      {content()}
      {failure && (
        <p class="refusal" role="alert">
          {failure.message}
        </p>
      )}
      <div class="members">
        {members.map((member) => (
          <Member key={member.identity?.player} client={member} onAddPlayer={addPlayer} />
        ))}
      </div>
    </main>
  );
}
