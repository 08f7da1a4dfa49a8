import { Decoder, Encoder } from "@msgpack/msgpack";
import { ParlorError } from "./error.js";
import { sendable } from "./sendable.js";

const COUNT_BYTES = 4;
const UINT64_TAG = 0xcf;
const INT64_TAG = 0xd3;

// The MessagePack library throws on the key `__proto__`, so any player who relayed one could cut everyone else's link.
// The key is decoded under an alias and renamed afterwards. A lone surrogate keeps the alias apart from all valid text.
const PROTO = "__proto__";
const PROTO_ALIAS = "\ud800proto";
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
let aliased = false;

const encoder = new Encoder({ ignoreUndefined: true, useBigInt64: true });
const decoder = new Decoder({
  useBigInt64: true,
  keyDecoder: {
    canBeCached: (length) => length === PROTO.length,
    decode(bytes, offset, length) {
      const key = utf8.decode(bytes.subarray(offset, offset + length));
      if (key !== PROTO) return key;
      aliased = true;
      return PROTO_ALIAS;
    },
  },
});

/** Frames one message. Throws `bad_argument` if it cannot be sent, and `too_large` if its count is above `limit`. */
export function encodeFrame(message: unknown[], limit = Number.POSITIVE_INFINITY): Uint8Array<ArrayBuffer> {
  const body = encoder.encodeSharedRef(sendable(message));
  if (body.length > limit) {
    throw new ParlorError("too_large", `the request has ${body.length} bytes, and the server takes ${limit}`);
  }
  const frame = new Uint8Array(COUNT_BYTES + body.length);
  new DataView(frame.buffer).setUint32(0, body.length, true);
  frame.set(body, COUNT_BYTES);
  return frame;
}

/** Decodes the frames of one WebSocket message. Throws unless they are all whole and valid. */
export function decodeFrames(buffer: ArrayBuffer): unknown[] {
  const counts = new DataView(buffer);
  const messages = [];
  for (let offset = 0; offset < buffer.byteLength; ) {
    const count = counts.getUint32(offset, true);
    aliased = false;
    const body = new Uint8Array(buffer, offset + COUNT_BYTES, count);
    const message = decoder.decode(body);
    const mayNeedRestoring = aliased || body.includes(UINT64_TAG) || body.includes(INT64_TAG);
    messages.push(mayNeedRestoring ? restore(message) : message);
    offset += COUNT_BYTES + count;
  }
  return messages;
}

/** Makes a number of a 64-bit integer that a number holds exactly. */
export function narrowed(integer: bigint): number | bigint {
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
}

/** Renames aliased keys, and narrows each 64-bit integer. */
function restore(value: unknown): unknown {
  if (typeof value === "bigint") return narrowed(value);
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  if (Array.isArray(value)) return value.map(restore);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key === PROTO_ALIAS ? PROTO : key, restore(item)]),
  );
}
