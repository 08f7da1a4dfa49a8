import { badPatch } from "../error.js";
import { isMap } from "../plain-map.js";

const MAX_DEPTH = 16;

/** A type of docs/patches.md, with the keys that the server leaves out filled in. */
export interface Type {
  readonly kind: string;
  readonly scale: number;
  readonly choices: readonly string[];
  readonly parts: readonly Type[];
  readonly fields: readonly { readonly name: string; readonly type: Type }[];
  readonly tag: string;
  readonly packed: boolean;
  readonly omitsNulls: boolean;
}

/** Checks the shape of a type as it was sent. Throws `bad_patch`. */
export function readType(sent: unknown, depth = 1): Type {
  if (depth > MAX_DEPTH) throw badPatch(`its types nest deeper than ${MAX_DEPTH}`);
  if (!isMap(sent)) throw badPatch("a type must be a map");
  const { kind, scale = 0, choices = [], parts = [], fields = [], tag = "", packed, omits_nulls } = sent;
  if (typeof scale !== "number" || !Number.isInteger(scale) || scale < 0) {
    throw badPatch("a scale must be a whole number, and not negative");
  }
  return {
    kind: asText(kind),
    scale,
    choices: asList(choices).map(asText),
    parts: asList(parts).map((part) => readType(part, depth + 1)),
    fields: asList(fields).map((field) => {
      if (!isMap(field)) throw badPatch("a field must be a map");
      return { name: asText(field.name), type: readType(field.type, depth + 1) };
    }),
    tag: asText(tag),
    packed: packed === true,
    omitsNulls: omits_nulls === true,
  };
}

function asText(value: unknown): string {
  if (typeof value !== "string") throw badPatch("a type's kind, tag, names and choices must be text");
  return value;
}

function asList(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw badPatch("a type's choices, parts and fields must be lists");
  return value;
}
