import assert from "node:assert/strict";
import { test } from "node:test";
import { parseJson, writeJson } from "../src/plain/json.js";

test("long integers keep every digit, and digits in text or in a float are left alone", () => {
  const text =
    '{"ids":[76561190000000123,-9007199254740993,7],"note":"\\"76561190000000123","real":0.12345678901234566}';
  const value = {
    ids: [76561190000000123n, -9007199254740993n, 7],
    note: '"76561190000000123',
    real: 0.12345678901234566,
  };
  assert.deepEqual(parseJson(text), value);
  assert.equal(writeJson(value), text);
  assert.equal(parseJson("10000000000000000e2"), 1e18);
});

test("what is not JSON is refused", () => {
  for (const text of ["{76561190000000123: 1}", "076561190000000123", "[1,"])
    assert.throws(() => parseJson(text), SyntaxError);
});
