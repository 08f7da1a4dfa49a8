import assert from "node:assert/strict";
import { test } from "node:test";
import { math } from "../src/index.js";
import { MATH_VECTORS } from "./math-vectors.js";

test("each function gives the bits that the server's does", () => {
  const functions: Record<string, (...args: number[]) => number> = math;
  for (const { call, args, result } of MATH_VECTORS) {
    assert.equal(functions[call]?.(...args), result, `${call}(${args})`);
  }
  assert.deepEqual(new Set(MATH_VECTORS.map(({ call }) => call)), new Set(Object.keys(math)));
});
