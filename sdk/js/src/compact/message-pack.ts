// Reads the MessagePack inside a compact patch. The library that reads frames would not do here: it allocates as many
// items as a list claims to have, at any depth, and takes text that is not UTF-8.

import { narrowed } from "../codec.js";
import { badPatch } from "../error.js";
import { type PlainMap, setKey } from "../plain-map.js";
import { finite, Reader } from "./reader.js";

const MAX_NESTING = 64;

/** The bytes must be exactly one value. */
export function readMessagePack(bytes: Uint8Array): unknown {
  const reader = new Reader(bytes);
  const value = readValue(reader, 0);
  reader.expectEnd();
  return value;
}

function readValue(reader: Reader, depth: number): unknown {
  const tag = reader.byte();
  if (tag < 0x80) return tag;
  if (tag < 0x90) return readMap(reader, tag - 0x80, depth);
  if (tag < 0xa0) return readList(reader, tag - 0x90, depth);
  if (tag < 0xc0) return reader.text(tag - 0xa0);
  if (tag >= 0xe0) return tag - 0x100;

  if (tag === 0xc0) return null;
  if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
  if (tag >= 0xc4 && tag <= 0xc6) return reader.bytes(readUnsigned(reader, 1 << (tag - 0xc4)));
  if (tag === 0xca) return finite(reader.numbers.getFloat32(reader.skip(4)));
  if (tag === 0xcb) return finite(reader.numbers.getFloat64(reader.skip(8)));
  if (tag >= 0xcc && tag <= 0xce) return readUnsigned(reader, 1 << (tag - 0xcc));
  if (tag === 0xcf) return narrowed(reader.numbers.getBigUint64(reader.skip(8)));
  if (tag === 0xd0) return reader.numbers.getInt8(reader.skip(1));
  if (tag === 0xd1) return reader.numbers.getInt16(reader.skip(2));
  if (tag === 0xd2) return reader.numbers.getInt32(reader.skip(4));
  if (tag === 0xd3) return narrowed(reader.numbers.getBigInt64(reader.skip(8)));
  if (tag >= 0xd9 && tag <= 0xdb) return reader.text(readUnsigned(reader, 1 << (tag - 0xd9)));
  if (tag === 0xdc || tag === 0xdd) return readList(reader, readUnsigned(reader, 2 << (tag - 0xdc)), depth);
  if (tag === 0xde || tag === 0xdf) return readMap(reader, readUnsigned(reader, 2 << (tag - 0xde)), depth);
  throw badPatch("a MessagePack value has a type that is not supported");
}

function readUnsigned(reader: Reader, width: number): number {
  let value = 0;
  for (let index = 0; index < width; ++index) value = value * 0x100 + reader.byte();
  return value;
}

function readChild(reader: Reader, depth: number): unknown {
  if (depth === MAX_NESTING) throw badPatch(`values nest deeper than ${MAX_NESTING}`);
  return readValue(reader, depth + 1);
}

function readList(reader: Reader, count: number, depth: number): unknown[] {
  const list = [];
  while (list.length < count) list.push(readChild(reader, depth));
  return list;
}

function readMap(reader: Reader, count: number, depth: number): PlainMap {
  const map = {};
  for (let index = 0; index < count; ++index) {
    const key = readChild(reader, depth);
    if (typeof key !== "string") throw badPatch("map keys must be text");
    setKey(map, key, readChild(reader, depth));
  }
  return map;
}
