import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeFrames, encodeFrame } from "../src/codec.js";

const hexOf = (value: unknown) => Buffer.from(encodeFrame([value]).subarray(5)).toString("hex");
const roundTrip = (value: unknown) => (decodeFrames(encodeFrame([value]).buffer)[0] as unknown[])[0];

test("an integer is written as one in its shortest form, whether it is a number or a bigint", () => {
  for (const [value, hex] of [
    [7n, "07"],
    [2n ** 32n - 1n, "ceffffffff"],
    [2n ** 32n, "cf0000000100000000"],
    [2n ** 53n - 1n, "cf001fffffffffffff"],
    [-(2n ** 31n), "d280000000"],
    [-(2n ** 31n) - 1n, "d3ffffffff7fffffff"],
  ] as const) {
    assert.deepEqual([hexOf(value), hexOf(Number(value))], [hex, hex]);
    assert.equal(roundTrip(value), Number(value));
  }
});

test("an integer that a number cannot hold is read as a bigint, and a float stays a float", () => {
  const values = [2n ** 53n, -(2n ** 53n), 76561190000000123n, 2n ** 64n - 1n, -(2n ** 63n), 1e18, 0.5];
  assert.deepEqual(roundTrip({ values }), { values });
});

test("a value that would be changed on its way is refused", () => {
  class Hidden {
    #secret = 1;
    get secret() {
      return this.#secret;
    }
  }
  const cycle: unknown[] = [];
  cycle.push(cycle);
  const collections = [new Map([["a", 1]]), new Set([1]), new Float32Array(1), new ArrayBuffer(1), cycle];
  const objects = [new Date(), /a/, new Error("a"), new Hidden(), Promise.resolve(), () => {}, Symbol()];
  const scalars = [Number.NaN, Number.POSITIVE_INFINITY, 2n ** 64n, -(2n ** 63n) - 1n, `${"a".repeat(99)}\ud83c`];
  for (const value of [...collections, ...objects, ...scalars]) {
    assert.throws(() => encodeFrame([{ nested: [value] }]), { name: "ParlorError", code: "bad_argument" });
  }
  assert.throws(() => encodeFrame([new Set()]), /the type Set cannot be sent: pass \[\.\.\.set\]/);
});

test("an instance is sent as its fields, and a Buffer as bytes", () => {
  class Point {
    x = 1;
  }
  const sent = [new Point(), Object.create(null), Buffer.from([1]), { absent: undefined }, "🎲"];
  assert.deepEqual(roundTrip(sent), [{ x: 1 }, {}, new Uint8Array([1]), {}, "🎲"]);
});
