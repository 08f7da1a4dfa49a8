import type { RoomView } from "@parlor/client";
import type { ComponentChildren } from "preact";
import type { Text } from "./i18n/en.js";
import type { Table } from "./room/table.js";

export type Options = RoomView["options"];

export interface OptionsProps {
  options: Options;
  onChange(options: Options): void;
}

export interface ReplayProps<View> {
  /** One moment of the match, as a watcher saw it. */
  room: RoomView<View>;
  /** The last moment, which may reveal what was secret. */
  ending: View;
  /** The playback controls and the match's details, for the game to lay out. */
  children: ComponentChildren;
}

/** All that the rest of the page knows of a game. `View` is what the game shows. */
export interface Game<View = unknown> {
  /** The server's name for it. */
  id: string;
  about(text: Text): { name: string; tagline: string };
  /** Whether it has no screen of its own, so that its forms come from what it declares. */
  isPlain?: boolean;
  /** Decorates its tile in the lobby. */
  Showpiece?(): ComponentChildren;
  /** One more button there. */
  Extra?(props: { game: string }): ComponentChildren;

  defaultOptions: Options;
  /** The clock that a new room is offered, 0 being none. A game without turns leaves it out. */
  defaultTurnMs?: number;
  OptionFields?(props: OptionsProps): ComponentChildren;
  /** A word or two, for a list of rooms or matches. */
  describeOptions(options: Options, text: Text): string | undefined;

  Screen(props: { table: Table<View> }): ComponentChildren;
  ReplayScreen(props: ReplayProps<View>): ComponentChildren;
}
