// Joins the generated routes with an author's routes. docs/codegen.md describes both.

import type * as builtIn from "./routes/built-in.js";

/** The files that `parlor codegen` writes for your own routes add them here. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be augmented
export interface GeneratedRoutes {}

/** A server's own module may have one of these names. They are not in `Routes`, so that you can declare them there. */
type ReplaceableRoutes = Pick<builtIn.BuiltInRoutes, Extract<keyof builtIn.BuiltInRoutes, `wallet.${string}`>>;

/** Parlor's own routes, except where yours have the same names. You can add others by module augmentation. */
export interface Routes extends Omit<builtIn.BuiltInRoutes, keyof GeneratedRoutes | keyof ReplaceableRoutes> {}

/** What `Client.call` takes and gives. A route that you declare by hand hides a generated one of the same name. */
export type AllRoutes = Routes &
  Omit<GeneratedRoutes, keyof Routes> &
  Omit<ReplaceableRoutes, keyof Routes | keyof GeneratedRoutes>;

/** Players are matched with those who ask for the same. What is left out takes the game's default. */
export type RoomKind = {
  [Key in keyof RoomKindArgs]: NonNullable<RoomKindArgs[Key]>;
};
type RoomKindArgs = Pick<builtIn.BuiltInRoutes["queue.join"]["args"], "game" | "options" | "turn_ms">;

/** `Character` is what the game stores. */
export interface StoredCharacter<Character = unknown> extends builtIn.StoredCharacter {
  readonly character: Character;
}
