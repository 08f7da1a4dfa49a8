import assert from "node:assert/strict";
import { test } from "node:test";
import { applyPatch, type Patch } from "../src/patch.js";

test("a map's keys are replaced, added and removed", () => {
  assert.deepEqual(applyPatch({ a: 1, b: 2, c: 3 }, { a: [null], b: [], d: [[]] }), { a: null, c: 3, d: [] });
});

test("a list is cut or extended, then patched", () => {
  assert.deepEqual(applyPatch([1, 2, 3], [1, []]), [1]);
  assert.deepEqual(applyPatch([{ a: 1 }], [2, [0, { a: [2] }, 1, ["new"]]]), [{ a: 2 }, "new"]);
});

test("a variant keeps what its choices share, whether or not the game knows them", () => {
  const unknown = applyPatch({ do: "a", x: 1, text: "hi" }, { do: ["new"], x: [], y: [2] });
  assert.deepEqual(applyPatch(unknown, { do: ["a"], x: [5], y: [] }), { do: "a", x: 5, text: "hi" });
});

test("the original is untouched, and what did not change is shared", () => {
  const before = { seats: [{ name: "Ada" }], view: { moves: [[7, 7]] } };
  const after = applyPatch(before, { view: { moves: [2, [1, [[8, 8]]]] } }) as typeof before;
  assert.deepEqual(before.view.moves, [[7, 7]]);
  assert.deepEqual(after.view.moves[1], [8, 8]);
  assert.equal(after.seats, before.seats);
  assert.equal(after.view.moves[0], before.view.moves[0]);
});

test("__proto__ is a key like any other", () => {
  const added = applyPatch({}, JSON.parse('{"__proto__": [{"a": 1}]}'));
  const changed = applyPatch(added, JSON.parse('{"__proto__": {"a": [2]}}'));
  assert.equal(JSON.stringify(changed), '{"__proto__":{"a":2}}');
  assert.equal(Object.getPrototypeOf(changed), Object.prototype);
  assert.equal("a" in {}, false);
});

test("a patch that is none, or does not fit its value, is refused", () => {
  const forList = [{}, [-1, []], [2 ** 31, []], [1, [1, [0]]], [1, ["length", [0]]], [1, [0]], [1, 1]];
  for (const patch of [7, null, [], [1, 2, 3], ...forList]) {
    assert.throws(() => applyPatch([1], patch as Patch), { code: "bad_patch" }, JSON.stringify(patch));
  }
  assert.throws(() => applyPatch({}, [0, []]), { code: "bad_patch" });
});
