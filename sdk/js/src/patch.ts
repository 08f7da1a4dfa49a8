import { badPatch } from "./error.js";
import { getKey, isMap, setKey } from "./plain-map.js";

export type Removal = [];
type Replacement = [value: unknown];
type ListPatch = [length: number, edits: (number | Patch)[]];
type MapPatch = { [key: string]: Patch | Removal };
export type Patch = Replacement | ListPatch | MapPatch;

/**
 * Returns the patched value. The original is untouched, and shares with the result whatever did not change. Throws
 * `bad_patch` if the patch is none, or does not fit the value.
 */
export function applyPatch(value: unknown, patch: Patch): unknown {
  if (isMap(patch)) return patchMap(value, patch);
  if (Array.isArray(patch) && patch.length === 1) return patch[0];
  if (Array.isArray(patch) && patch.length === 2) return patchList(value, patch);
  throw badPatch("it has none of the shapes of a plain patch");
}

function patchMap(map: unknown, patch: MapPatch): object {
  if (!isMap(map)) throw badPatch("it changes a map that is not there");
  const patched = { ...map };
  for (const [key, change] of Object.entries(patch)) {
    if (isRemoval(change)) delete patched[key];
    else setKey(patched, key, applyPatch(getKey(map, key), change));
  }
  return patched;
}

function patchList(list: unknown, [length, edits]: ListPatch): unknown[] {
  if (!Array.isArray(list)) throw badPatch("it changes a list that is not there");
  if (!Array.isArray(edits) || !isBetween(length, 0, list.length + edits.length / 2)) {
    throw badPatch("it must fill what it adds to a list");
  }
  const patched = list.slice(0, length);
  while (patched.length < length) patched.push(null);
  for (let i = 0; i < edits.length; i += 2) {
    const index = edits[i];
    if (!isBetween(index, 0, length - 1)) throw badPatch("an index is past the end of its list");
    patched[index] = applyPatch(patched[index], edits[i + 1] as Patch);
  }
  return patched;
}

function isBetween(value: unknown, least: number, most: number): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
}

export function isRemoval(change: Patch | Removal): change is Removal {
  return Array.isArray(change) && change.length === 0;
}
