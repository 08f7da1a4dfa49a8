// A record may hold a 64-bit id. JavaScript would round it, and an edit or an export would then spoil it.

import { ParlorError } from "@parlor/client";

const { rawJSON } = JSON as { rawJSON?: (digits: string) => object };

const isRounded = (value: unknown) => Number.isInteger(value) && !Number.isSafeInteger(value);

/** Where the browser can, a large number becomes an object that `JSON.stringify` writes with the same digits. */
export function parseExactly(text: string): ReturnType<typeof JSON.parse> {
  return JSON.parse(text, (_key, value, context?: { source: string }) =>
    rawJSON && context && isRounded(value) ? rawJSON(context.source) : value,
  );
}

/** Throws a ParlorError if an older browser has rounded a number in it. */
export function expectExact(data: unknown): void {
  if (isRounded(data)) throw new ParlorError("rounded", "this browser would round a large number; use `parlor admin`");
  if (typeof data === "object" && data !== null) for (const part of Object.values(data)) expectExact(part);
}
