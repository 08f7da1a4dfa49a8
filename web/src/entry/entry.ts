import type { ParlorError, ValueType } from "@parlor/client";

/** What a player brings to a room. */
export interface Entry {
  password?: string;
  /** For the game's `on_enter`. */
  args?: Record<string, unknown>;
}

/** One way into a room, and what it needs to be told. */
export interface Way {
  title: string;
  action: string;
  /** Whether to ask for the room's password. */
  locked?: boolean;
  /** The type of `Entry.args`, if the game has an `on_enter`. */
  args?: ValueType | null;
  /** Why it did not work without asking. */
  refusal?: ParlorError;
  enter(entry: Entry): Promise<unknown>;
}

export function hasFields(type?: ValueType | null): boolean {
  return type?.kind === "record" && type.fields.length > 0;
}

/** Most hooks that declare no arguments read none, so these are asked for only after a refusal. */
export function isUndeclared(args?: ValueType | null): boolean {
  return args?.kind === "any";
}
