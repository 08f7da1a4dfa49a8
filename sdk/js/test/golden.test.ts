// The C++ and C# tests read the same file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type * as odd from "../../../tests/vectors/odd-game.js";
import { decodeFrames, encodeFrame } from "../src/codec.js";
import { applyPatch } from "../src/patch.js";

const frames = readFileSync(new URL("../../../tests/vectors/frames.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) =>
    JSON.parse(line, (_, value) =>
      value?.$bin === undefined ? value : new Uint8Array(Buffer.from(value.$bin, "base64")),
    ),
  );

test("each golden value has its bytes, and each patch leads to it", () => {
  for (const [index, { value, hex, patch }] of frames.entries()) {
    const frame = encodeFrame(value);
    assert.equal(Buffer.from(frame.subarray(4)).toString("hex"), hex);
    assert.deepEqual(decodeFrames(frame.buffer), [value]);
    if (patch) assert.deepEqual(applyPatch(frames[index - 1].value, patch), value);
  }
});

test("the types that are generated for a user's game describe its frames", () => {
  const view: odd.View = {
    value: "very_high",
    last: { do: 'say "hi"', text: "嗨", volume: 3 },
    bag: [null, ["rope", [5_000_000_000]]],
    extra: { a: [1] },
  };
  assert.deepEqual(frames.find(({ type }) => type === "odd.View").value, view);
  const shelf: odd.Shelf = { counts: {}, items: { left: ["key", [1]] }, note: { page: 2 } };
  assert.deepEqual(frames.filter(({ type }) => type === "odd.Shelf").at(-1).value, shelf);
});
