import { ParlorError } from "./error.js";

/** The MessagePack library's own limit. The server's is lower. */
const MAX_DEPTH = 100;
const LONE_SURROGATE = /\p{Surrogate}/u;

const HINTS: Record<string, string> = {
  Map: "pass Object.fromEntries(map) or [...map]",
  Set: "pass [...set]",
  Date: "pass date.getTime()",
};

/** Copies a value into the form that the encoder writes faithfully. Throws `bad_argument` if it has none. */
export function sendable(value: unknown, depth = 1): unknown {
  if (depth > MAX_DEPTH) throw refusal("a value that contains itself, or is nested too deeply,");
  if (value === undefined || value === null || typeof value === "boolean") return value;
  if (typeof value === "number") return sendableNumber(value);
  if (typeof value === "bigint") return sendableInteger(value);
  if (typeof value === "string") return sendableText(value);
  if (Array.isArray(value)) return value.map((item) => sendable(item, depth + 1));

  // Unlike `instanceof`, the tag also knows a value that another frame or realm made.
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind === "Uint8Array") return new Uint8Array(value as Uint8Array);
  if (kind !== "Object") throw refusal(`a value of the type ${kind}`, HINTS[kind]);

  const entries = Object.entries(value);
  if (entries.length === 0 && isInstance(value)) throw refusal("an instance of a class that has no public fields");
  return Object.fromEntries(entries.map(([key, item]) => [sendableText(key), sendable(item, depth + 1)]));
}

function sendableNumber(value: number): number | bigint {
  if (!Number.isFinite(value)) throw refusal(String(value));
  // The encoder would write a number of more than 32 bits as a float.
  return Number.isSafeInteger(value) && !fits32Bits(value) ? BigInt(value) : value;
}

function sendableInteger(value: bigint): number | bigint {
  if (value < -(2n ** 63n) || value >= 2n ** 64n) throw refusal(`${value}, which has more than 64 bits,`);
  return fits32Bits(value) ? Number(value) : value;
}

function fits32Bits(value: number | bigint): boolean {
  return value >= -(2 ** 31) && value < 2 ** 32;
}

function sendableText(text: string): string {
  if (LONE_SURROGATE.test(text)) throw refusal("text with half of a surrogate pair");
  return text;
}

function isInstance(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype !== null && Object.getPrototypeOf(prototype) !== null;
}

function refusal(what: string, hint?: string): ParlorError {
  return new ParlorError("bad_argument", `${what} cannot be sent${hint ? `: ${hint}` : ""}`);
}
