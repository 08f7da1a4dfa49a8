// Builds a decoder for a type out of closures. Generating source text would be refused by a content security policy.

import { badPatch } from "../error.js";
import { applyPatch, type Patch } from "../patch.js";
import { getKey, isMap, type PlainMap, setKey } from "../plain-map.js";
import { readMessagePack } from "./message-pack.js";
import { finite, type Reader } from "./reader.js";
import type { Type } from "./types.js";

/** Reads values of one type. Both functions throw `bad_patch`. */
export interface Decoder {
  whole(reader: Reader): unknown;
  /** Returns the value after the change. */
  change(reader: Reader, before: unknown): unknown;
}

/** What happens to an optional, an entry of a map, or an entity. */
export const Action = { remove: 0, replace: 1, change: 2 } as const;

/** Doubles add numbers up to this exactly. */
const MAX_STEPS = 1e15;

/** Unless `inPlace`, a change copies the lists and maps on its path, and shares the rest with the value before it. */
export function decoderFor(type: Type, inPlace: boolean): Decoder {
  switch (type.kind) {
    case "boolean":
      return replaced((reader) => reader.byteUpTo(1) === 1);
    case "text":
      return replaced((reader) => reader.text());
    case "choice":
      return choiceDecoder(type.choices);
    case "int32":
      return int32Decoder;
    case "int64":
      return int64Decoder;
    case "real":
      return type.scale === 0 ? doubleDecoder : scaledDecoder(type.scale);
    case "any":
      return anyDecoder;
    case "optional":
      return optionalDecoder(decoderFor(onlyPartOf(type), inPlace));
    case "list":
      return listDecoder(decoderFor(onlyPartOf(type), inPlace), inPlace);
    case "map":
      return mapDecoder(decoderFor(onlyPartOf(type), inPlace), inPlace);
    case "record":
      return recordDecoder(type, inPlace);
    case "variant":
      return variantDecoder(type.parts, inPlace);
    default:
      throw badPatch("a type has an unknown kind");
  }
}

function onlyPartOf({ parts }: Type): Type {
  if (parts.length !== 1) throw badPatch("an optional, a list or a map has one part");
  return parts[0] as Type;
}

function replaced(whole: Decoder["whole"]): Decoder {
  return { whole, change: whole };
}

function choiceDecoder(choices: readonly string[]): Decoder {
  const names = ["", ...choices];
  return replaced((reader) => {
    const name = names[reader.varint()];
    if (name === undefined) throw badPatch("there is no such choice");
    return name;
  });
}

const int32Decoder: Decoder = {
  whole: (reader) => asInt32(reader.signed()),
  change(reader, before) {
    const difference = reader.signed();
    return asInt32(difference === 0 ? reader.signed() : asSteps(before) + difference);
  },
};

const int64Decoder: Decoder = {
  whole: (reader) => reader.int64(),
  change(reader, before) {
    const difference = reader.signed();
    return difference === 0 ? reader.int64() : asSteps(asSteps(before) + difference);
  },
};

const doubleDecoder = replaced((reader) => finite(reader.numbers.getFloat64(reader.skip(8), true)));

function scaledDecoder(scale: number): Decoder {
  const whole = (reader: Reader) => asSteps(reader.signed()) / scale;
  return {
    whole,
    change(reader, before) {
      const difference = reader.signed();
      if (difference === 0) return whole(reader);
      if (typeof before !== "number") throw notThere("a number");
      return asSteps(asSteps(Math.round(before * scale)) + difference) / scale;
    },
  };
}

function asInt32(number: number): number {
  if ((number | 0) !== number) throw badPatch("a number is out of range");
  return number | 0;
}

function asSteps(number: unknown): number {
  if (typeof number !== "number" || Math.abs(number) > MAX_STEPS) throw badPatch("a number is out of range");
  return number;
}

const anyDecoder: Decoder = {
  whole: (reader) => readMessagePack(reader.bytes(reader.count())),
  change: (reader, before) => applyPatch(before, anyDecoder.whole(reader) as Patch),
};

function optionalDecoder(part: Decoder): Decoder {
  return {
    whole: (reader) => (reader.byteUpTo(Action.replace) === Action.remove ? null : part.whole(reader)),
    change(reader, before) {
      const action = reader.byteUpTo(Action.change);
      if (action === Action.remove) return null;
      if (action === Action.replace) return part.whole(reader);
      if (before === null || before === undefined) throw notThere("a value");
      return part.change(reader, before);
    },
  };
}

function listDecoder(item: Decoder, inPlace: boolean): Decoder {
  const fill = (reader: Reader, list: unknown[], length: number) => {
    while (list.length < length) list.push(item.whole(reader));
    return list;
  };
  return {
    whole: (reader) => fill(reader, [], reader.count()),
    change(reader, before) {
      if (!Array.isArray(before)) throw notThere("a list");
      const length = reader.varint();
      const kept = length - reader.count();
      if (kept < 0 || kept > before.length) throw badPatch("a list keeps more items than it has");
      const list = inPlace ? before : before.slice(0, kept);
      if (list.length > kept) list.length = kept;

      for (let index = 0, run = reader.count(); run > 0; run = reader.count()) {
        index += reader.varint();
        const end = index + run;
        if (end > kept) throw badPatch("a run goes past the items that a list keeps");
        for (; index < end; ++index) list[index] = item.change(reader, list[index]);
      }
      return fill(reader, list, length);
    },
  };
}

function mapDecoder(item: Decoder, inPlace: boolean): Decoder {
  return {
    whole(reader) {
      const map = {};
      for (let left = reader.count(); left > 0; --left) setKey(map, reader.text(), item.whole(reader));
      return map;
    },
    change(reader, before) {
      if (!isMap(before)) throw notThere("a map");
      const map = inPlace ? before : { ...before };
      for (;;) {
        const action = reader.byteUpTo(Action.change + 1) - 1;
        if (action < 0) return map;
        const key = reader.text();
        if (action !== Action.replace && !Object.hasOwn(map, key)) throw notThere("a key");
        if (action === Action.remove) delete map[key];
        else setKey(map, key, action === Action.replace ? item.whole(reader) : item.change(reader, map[key]));
      }
    },
  };
}

function recordDecoder(type: Type, inPlace: boolean): Decoder {
  if (type.fields.length > 0) return type.packed ? packedDecoder(type, inPlace) : namedDecoder(type, inPlace);
  return {
    whole(reader) {
      reader.byteUpTo(0);
      return type.packed ? [] : newRecord(type);
    },
    change() {
      throw badPatch("it changes a record that has no fields");
    },
  };
}

function packedDecoder(type: Type, inPlace: boolean): Decoder {
  const fields = type.fields.map((field) => decoderFor(field.type, inPlace));
  return {
    whole: (reader) => fields.map((field) => field.whole(reader)),
    change(reader, before) {
      if (!Array.isArray(before) || before.length < fields.length) throw notThere("a record");
      const record = inPlace ? before : before.slice();
      const mask = skipMask(reader, fields.length);
      for (let index = 0; index < fields.length; ++index) {
        if (hasBit(reader, mask, index)) record[index] = (fields[index] as Decoder).change(reader, record[index]);
      }
      return record;
    },
  };
}

interface NamedField {
  readonly name: string;
  readonly decoder: Decoder;
  readonly omitsNull: boolean;
}

function namedDecoder(type: Type, inPlace: boolean): Decoder {
  const fields: NamedField[] = type.fields.map((field) => ({
    name: field.name,
    decoder: decoderFor(field.type, inPlace),
    omitsNull: type.omitsNulls && field.type.kind === "optional",
  }));
  return {
    whole(reader) {
      const record = newRecord(type);
      for (const field of fields) setField(record, field, field.decoder.whole(reader));
      return record;
    },
    change(reader, before) {
      if (!isMap(before)) throw notThere("a record");
      const record = inPlace ? before : { ...before };
      const mask = skipMask(reader, fields.length);
      for (let index = 0; index < fields.length; ++index) {
        if (!hasBit(reader, mask, index)) continue;
        const field = fields[index] as NamedField;
        setField(record, field, field.decoder.change(reader, getKey(record, field.name)));
      }
      return record;
    },
  };
}

function newRecord({ tag }: Type): PlainMap {
  return tag ? { do: tag } : {};
}

function setField(record: PlainMap, { name, omitsNull }: NamedField, value: unknown): void {
  if (omitsNull && value === null) delete record[name];
  else setKey(record, name, value);
}

/** Returns the mask's offset. Its bits are read where they are, because a copy would be an allocation. */
function skipMask(reader: Reader, fields: number): number {
  const last = (fields - 1) >> 3;
  const mask = reader.skip(last + 1);
  if (reader.byteAt(mask + last) >> (fields - 8 * last) !== 0) throw badPatch("a mask has a bit for no field");
  return mask;
}

function hasBit(reader: Reader, mask: number, index: number): boolean {
  return (reader.byteAt(mask + (index >> 3)) & (1 << (index & 7))) !== 0;
}

function variantDecoder(parts: readonly Type[], inPlace: boolean): Decoder {
  const records = parts.map((part) => {
    if (part.kind !== "record" || part.packed || !part.tag) {
      throw badPatch("the parts of a variant are records that have tags, and are not packed");
    }
    return { tag: part.tag, decoder: recordDecoder(part, inPlace) };
  });
  const recordAt = (place: number) => {
    const record = records[place];
    if (!record) throw badPatch("a variant has no such record");
    return record;
  };
  return {
    whole: (reader) => recordAt(reader.varint()).decoder.whole(reader),
    change(reader, before) {
      const head = reader.varint();
      const { tag, decoder } = recordAt(Math.floor(head / 2));
      if (head % 2 === 0) return decoder.whole(reader);
      if (!isMap(before) || before.do !== tag) throw notThere("a record");
      return decoder.change(reader, before);
    },
  };
}

function notThere(what: string): Error {
  return badPatch(`it changes ${what} that is not there`);
}
