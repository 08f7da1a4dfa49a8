// The C++ and C# tests read the same vectors.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decodeFrames, encodeFrame } from "../src/codec.js";
import { readMessagePack } from "../src/compact/message-pack.js";
import { TickDecoder } from "../src/compact/tick-decoder.js";
import { ParlorError } from "../src/error.js";

interface Vector {
  name: string;
  of: "view" | "entities";
  cumulative?: boolean;
  type: unknown;
  before_hex: string;
  after_hex?: string;
  patch: string;
}

// Only a client with a UDP channel is sent cumulative patches.
const VECTORS: Vector[] = readFileSync(new URL("../../../tests/vectors/patches.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter((vector) => !vector.cumulative);

const BAD_PATCH = { name: "ParlorError", code: "bad_patch" };
const INT = { kind: "int32" };

const bytesOf = (hex: string) => new Uint8Array(Buffer.from(hex, "hex"));
const recordOf = (fields: [string, unknown][], more = {}) => ({
  kind: "record",
  fields: fields.map(([name, type]) => ({ name, type })),
  ...more,
});

/** Gives the value just as a client gets it in the plain form. */
function decoded(hex: string): unknown {
  const count = Buffer.alloc(4);
  count.writeUInt32LE(hex.length / 2);
  return decodeFrames(bytesOf(count.toString("hex") + hex).buffer)[0];
}

function frozen<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  for (const item of Object.values(value)) frozen(item);
  return Object.freeze(value);
}

/** Unless `inPlace`, the old value is frozen, so that writing to it throws. */
function apply({ of, type, before_hex }: Vector, patch: Uint8Array, inPlace: boolean): unknown {
  const before = inPlace ? decoded(before_hex) : frozen(decoded(before_hex));
  const decoder = new TickDecoder({ view: type, entity: type }, inPlace);
  if (of === "view") return decoder.patchView(before, patch);
  const entities = new Map(Object.entries(before as object).map(([id, entity]) => [Number(id), entity]));
  decoder.patchEntities(entities, patch);
  return Object.fromEntries(entities);
}

for (const inPlace of [false, true]) {
  const mode = inPlace ? "in place" : "by copying";

  test(`${mode}, each vector gives its value or is refused`, () => {
    assert.ok(VECTORS.length > 150);
    for (const vector of VECTORS) {
      const run = () => apply(vector, bytesOf(vector.patch), inPlace);
      if (vector.after_hex) assert.deepEqual(run(), decoded(vector.after_hex), vector.name);
      else assert.throws(run, BAD_PATCH, vector.name);
    }
  });

  test(`${mode}, a damaged patch, or one for another type or value, throws no error but bad_patch`, (t) => {
    let seed = Number(process.env.SEED ?? 1);
    t.diagnostic(`seed ${seed}`);
    const below = (limit: number) => {
      seed = (seed * 48_271) % 0x7fff_ffff;
      return seed % limit;
    };
    const anyVector = () => VECTORS[below(VECTORS.length)] as Vector;
    const outcomes = { read: 0, refused: 0 };

    for (let round = 0; round < 20_000; ++round) {
      const vector = { ...anyVector() };
      const patch = [...bytesOf(vector.patch)];
      for (let edits = below(4); edits > 0; --edits) {
        const added = Array.from({ length: below(3) }, () => below(below(2) ? 4 : 256));
        patch.splice(below(patch.length + 1), below(3), ...added);
      }
      if (below(8) === 0) vector.type = anyVector().type;
      if (below(8) === 0) vector.before_hex = anyVector().before_hex;
      try {
        apply(vector, Uint8Array.from(patch), inPlace);
        ++outcomes.read;
      } catch (error) {
        assert.ok(error instanceof ParlorError && error.code === "bad_patch", `round ${round}: ${error}`);
        ++outcomes.refused;
      }
    }
    assert.ok(outcomes.read > 2000 && outcomes.refused > 2000, JSON.stringify(outcomes));
  });

  test(`${mode}, fields named as the members of Object are plain data`, () => {
    const optional = { kind: "optional", parts: [recordOf([["x", INT]])] };
    const fields = ["__proto__", "constructor"].map((name): [string, unknown] => [name, optional]);
    const decoder = new TickDecoder({ view: recordOf(fields, { omits_nulls: true }) }, inPlace);
    assert.throws(() => decoder.patchView({}, bytesOf("0102010002")), BAD_PATCH);
    const added = decoder.patchView({}, bytesOf("0301020104"));
    const changed = decoder.patchView(added, bytesOf("01020102"));
    assert.deepEqual(changed, JSON.parse('{"__proto__": {"x": 2}, "constructor": {"x": 2}}'));
    assert.deepEqual(decoder.patchView(changed, bytesOf("030000")), {});
    assert.equal("x" in {}, false);
  });
}

function moveSecondUnit(inPlace: boolean) {
  const type = recordOf([
    ["units", { kind: "list", parts: [recordOf([["x", INT]])] }],
    ["rules", recordOf([["size", INT]])],
  ]);
  const before = { units: [{ x: 1 }, { x: 2 }], rules: { size: 9 } };
  const objectsIn = (view: typeof before) => [view, view.units, ...view.units, view.rules];
  const old = objectsIn(before);
  const after = new TickDecoder({ view: type }, inPlace).patchView(
    before,
    bytesOf("0102000101010600"),
  ) as typeof before;
  assert.deepEqual(after, { units: [{ x: 1 }, { x: 5 }], rules: { size: 9 } });
  return objectsIn(after).map((object, index) => (object === old[index] ? "same" : "new"));
}

test("a change copies its path and no more, and in place it copies nothing", () => {
  assert.deepEqual(moveSecondUnit(false), ["new", "new", "same", "new", "same"]);
  assert.deepEqual(moveSecondUnit(true), ["same", "same", "same", "same", "same"]);
});

test("malformed types are refused", () => {
  const nested = (depth: number) => {
    let type: unknown = INT;
    for (let level = 1; level < depth; ++level) type = { kind: "list", parts: [type] };
    return type;
  };
  assert.ok(new TickDecoder({ view: nested(16) }, false));
  for (const view of [
    ...[undefined, null, 7, [], {}, { kind: "constructor" }, { kind: 1 }, nested(17), nested(100_000)],
    ...[-1, 0.5, "100", 2n ** 60n].map((scale) => ({ kind: "real", scale })),
    ...[undefined, [INT, INT], INT, [null]].map((parts) => ({ kind: "map", parts })),
    ...[{}, [null], [{ type: INT }], [{ name: "x" }]].map((fields) => ({ kind: "record", fields })),
    ...["red", [1]].map((choices) => ({ kind: "choice", choices })),
    ...[INT, recordOf([]), recordOf([], { tag: "a", packed: true })].map((part) => ({
      kind: "variant",
      parts: [part],
    })),
  ]) {
    assert.throws(() => new TickDecoder({ view }, false), BAD_PATCH);
  }
  for (const types of [null, [], { view: INT, entity: null }])
    assert.throws(() => new TickDecoder(types, false), BAD_PATCH);
});

test("an `any` reads as it does in a frame, and is refused unless the protocol allows it", () => {
  const mapOf = (size: number) => Object.fromEntries(Array.from({ length: size }, (_, key) => [`k${key}`, key]));
  const values = [
    ...[null, true, false, 0.5, 2n ** 64n - 1n, -(2n ** 63n), "嗨", JSON.parse('{"__proto__": {"a": 1}}')],
    ...[1, 32, 33, 200, 40_000, 2 ** 31, 2 ** 32, 2 ** 53 - 1].flatMap((number) => [number, -number]),
    ...[0, 20, 40, 300, 70_000].flatMap((size) => [
      "a".repeat(size),
      new Uint8Array(size),
      Array(size).fill(1),
      mapOf(size),
    ]),
  ];
  assert.deepEqual(readMessagePack(encodeFrame(values).subarray(4)), values);
  assert.equal(readMessagePack(bytesOf("ca3fc00000")), 1.5);
  for (const hex of ["c1", "d40100", "a1ff", "810101", "cb7ff0000000000000", "dfffffffff", "c6ffffffff"]) {
    assert.throws(() => readMessagePack(bytesOf(hex)), BAD_PATCH, hex);
  }
});
