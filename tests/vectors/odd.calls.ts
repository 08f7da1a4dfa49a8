// Written by `parlor codegen --lang typescript`. Change the routes, and run that again.

import type {} from "@parlor/client";

export type Tree = {
  readonly label: string;
  readonly children: readonly Tree[];
};

export type Number = {
  readonly do: "number";
  readonly value: number;
};

export type Sum = {
  readonly do: "sum";
  readonly terms: readonly (Number | Sum)[];
};

export const Speed = ["slow", "fast"] as const;
export type Speed = (typeof Speed)[number];

export type Vec = readonly [x: number, y: number];

export type Motto = {
  readonly value: string;
  readonly extra: unknown;
};

export const Kind = ["boolean", "int32", "int64", "real", "text", "any", "optional", "list", "choice", "record", "variant", "map"] as const;
export type Kind = (typeof Kind)[number];

export type Field = {
  readonly name: string;
  readonly type: Type;
};

export type Type = {
  readonly kind: Kind;
  readonly name: string;
  readonly choices: readonly string[];
  readonly fields: readonly Field[];
  readonly parts: readonly Type[];
  readonly tag: string;
  readonly packed: boolean;
};

export type OddCalls = {
  "odd.tree": { args: { label: string; children: readonly Tree[] }; result: Tree };
  "odd.add": { args: Number | Sum; result: Sum };
  "odd.move": { args: { speed?: Speed | null; to: Vec; from?: Vec | null; event: number | bigint; extra: unknown }; result: unknown };
  "odd.motto": { args: { readonly [key: string]: never }; result: Motto };
  "odd.list.all": { args: object; result: readonly (number | null)[] };
  "odd.list_all": { args: { readonly [key: string]: never }; result: string };
  "odd.order": { args: { speeds: { readonly [key: string]: readonly Speed[] } }; result: { readonly [key: string]: number } };
  "odd.type": { args: { readonly [key: string]: never }; result: Type };
};

declare module "@parlor/client" {
  interface GeneratedRoutes extends OddCalls {}
}
