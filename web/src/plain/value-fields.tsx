// Inputs for any record that a game declares. They check only that JSON is JSON, so that the server's refusals show.

import type { ValueType } from "@parlor/client";
import { useText } from "../i18n/language.js";
import { parseJson } from "./json.js";
import { plainWords } from "./words.js";

interface Props {
  type: ValueType;
  /** Keeps these inputs apart from the others in their form. */
  group: string;
  /** Every field starts blank, for the server's default. */
  hasDefaults?: boolean;
  /** Numbers start at 0, as a stick's do. Otherwise they start blank, since a type does not tell their range. */
  startsAtRest?: boolean;
}

interface Input {
  path: string;
  type: ValueType;
  startsBlank: boolean;
}

/** Its message is the field's name. */
export class NotJson extends Error {}

export function ValueFields({ type, group, hasDefaults = false, startsAtRest = false }: Props) {
  return inputsOf(type, "", hasDefaults).map((input) => (
    <Field key={input.path} {...input} group={group} startsAtRest={startsAtRest} />
  ));
}

/** A blank field is left out. Throws NotJson. */
export function readFields(type: ValueType, group: string, form: FormData): Record<string, unknown> {
  return (read(type, group, "", form) ?? {}) as Record<string, unknown>;
}

function Field({ group, path, type, startsBlank, startsAtRest }: Input & { group: string; startsAtRest: boolean }) {
  const words = plainWords(useText());
  const choices = type.kind === "boolean" ? ["false", "true"] : type.choices;
  const numberHint = isNumber(type.kind) && !startsAtRest ? words.aNumber : undefined;
  const hint = startsBlank ? words.leftOut : numberHint;
  const name = pathTo(group, path);
  const label = path || group;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is one
    <label class="field">
      <span class="label">{label}</span>
      {choices.length > 0 ? (
        <select name={name} aria-label={label}>
          {startsBlank && <option value="">{words.leftOut}</option>}
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          name={name}
          autocomplete="off"
          placeholder={hint}
          defaultValue={hint || type.kind === "text" ? "" : JSON.stringify(emptyValue(type))}
        />
      )}
    </label>
  );
}

function inputsOf(type: ValueType, path: string, startsBlank: boolean): Input[] {
  if (type.kind === "optional") return [{ path, type: type.parts[0] ?? type, startsBlank: true }];
  if (type.kind !== "record") return [{ path, type, startsBlank }];
  return type.fields.flatMap((field) => inputsOf(field.type, pathTo(path, field.name), startsBlank));
}

function read(type: ValueType, group: string, path: string, form: FormData): unknown {
  if (type.kind === "record") {
    const entries = type.fields.map((field) => [field.name, read(field.type, group, pathTo(path, field.name), form)]);
    const given = entries.filter(([, value]) => value !== undefined);
    if (path !== "" && given.length === 0) return undefined;
    return type.packed ? entries.map(([, value]) => value ?? null) : Object.fromEntries(given);
  }
  const typed = String(form.get(pathTo(group, path)) ?? "");
  const { kind } = (type.kind === "optional" && type.parts[0]) || type;
  if (typed === "") return undefined;
  if (kind === "text" || kind === "choice") return typed;
  try {
    return parseJson(typed);
  } catch {
    throw new NotJson(path || group);
  }
}

/** With one item in each list, to show its shape. */
function emptyValue({ kind, choices, fields, parts, packed }: ValueType): unknown {
  if (kind === "record") {
    const entries = fields.map((field) => [field.name, emptyValue(field.type)]);
    return packed ? entries.map(([, value]) => value) : Object.fromEntries(entries);
  }
  if (kind === "list") return parts.map(emptyValue);
  if (kind === "text" || kind === "choice") return choices[0] ?? "";
  if (kind === "boolean") return false;
  return isNumber(kind) ? 0 : null;
}

function isNumber(kind: ValueType["kind"]): boolean {
  return kind === "int32" || kind === "int64" || kind === "real";
}

function pathTo(parent: string, name: string): string {
  return parent === "" ? name : `${parent}.${name}`;
}
