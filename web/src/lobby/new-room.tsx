import type { Client } from "@parlor/client";
import { useState } from "preact/hooks";
import { type Entry, hasFields } from "../entry/entry.js";
import { EntryDialog, FieldGroup, RoomPassword } from "../entry/entry-dialog.js";
import type { Game } from "../game.js";
import { useText } from "../i18n/language.js";
import { readFields, ValueFields } from "../plain/value-fields.js";
import { Segments } from "../ui/segments.js";
import { Tick } from "../ui/tick.js";
import { useDescription } from "../use-description.js";
import type { Entrance } from "./use-entrance.js";

const TURNS_MS = [0, 15_000, 30_000, 60_000];

interface Props {
  client: Client;
  game: Game;
  entrance: Entrance;
  onClose(): void;
}

export function NewRoom({ client, game, entrance, onClose }: Props) {
  const text = useText();
  const { lobby } = text;
  const description = useDescription(client, game.id).value;
  const [chosen, setChosen] = useState(game.defaultOptions);
  const [turnMs, setTurnMs] = useState(game.defaultTurnMs);
  const [hidden, setHidden] = useState(false);
  const declared = game.isPlain && hasFields(description?.options) ? description?.options : undefined;
  const create = (entry: Entry, form: FormData) => {
    const options = declared ? readFields(declared, "options", form) : chosen;
    return entrance.create({ ...entry, game: game.id, options, turn_ms: turnMs, listed: !hidden });
  };
  return (
    <EntryDialog
      title={game.about(text).name}
      action={lobby.confirmCreate}
      args={description?.entry_args}
      enter={create}
      onClose={onClose}
    >
      {game.OptionFields && <game.OptionFields options={chosen} onChange={setChosen} />}
      {declared && (
        <FieldGroup legend={lobby.options}>
          <ValueFields type={declared} group="options" hasDefaults />
        </FieldGroup>
      )}
      {turnMs !== undefined && (
        <Segments
          label={lobby.clock}
          choices={TURNS_MS}
          chosen={turnMs}
          nameOf={(ms) => (ms === 0 ? lobby.noClock : lobby.seconds(ms / 1000))}
          onChoose={setTurnMs}
        />
      )}
      <RoomPassword label={text.entry.newPassword} />
      <Tick label={lobby.private} checked={hidden} onChange={setHidden} />
    </EntryDialog>
  );
}
