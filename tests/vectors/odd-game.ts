// Written by `parlor codegen --lang typescript`. Change the game, and run that again.

export const name = "odd-game";

export const Value = ["low", "very_high"] as const;
export type Value = (typeof Value)[number];

export type Say = {
  readonly do: "say \"hi\"";
  readonly text: string;
  readonly volume: number;
};

export type Wait = {
  readonly do: "wait";
  readonly text: string;
  readonly seconds?: number | null;
};

export type Item = readonly [item: string, visit: readonly (number | bigint)[]];

export type Record = {
  readonly value: Value;
  readonly last: Say | Wait;
  readonly bag: readonly (Item | null)[];
  readonly extra: unknown;
};

export type Look = { readonly [key: string]: never };

export type Note = {
  readonly page: number;
  readonly text?: string | null;
};

export type Shelf = {
  readonly counts: { readonly [key: string]: number };
  readonly items: { readonly [key: string]: Item } | null;
  readonly note: Note;
};

export type Rules = {
  readonly fast?: boolean;
  readonly title?: string | null;
};

export type Options = Rules;

export type View = Record;

export type Command = Say | Wait;

export type Event = { readonly name: "wait"; readonly data: Wait };

export type Routes = {
  "odd-game.look": { args: Look; result: Shelf };
};
