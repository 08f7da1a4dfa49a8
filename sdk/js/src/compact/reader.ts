import { narrowed } from "../codec.js";
import { badPatch } from "../error.js";

const LAST_VARINT_BYTE = 9;
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Takes the numbers and texts of docs/patches.md from the front of some bytes. Each method throws `bad_patch`. */
export class Reader {
  readonly #bytes: Uint8Array;
  #numbers?: DataView;
  #offset = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get left(): number {
    return this.#bytes.length - this.#offset;
  }

  /** The same bytes, for reading a number of fixed width at an offset that `skip` gave. */
  get numbers(): DataView {
    this.#numbers ??= new DataView(this.#bytes.buffer, this.#bytes.byteOffset, this.#bytes.length);
    return this.#numbers;
  }

  /** Returns the offset of what it has skipped. */
  skip(count: number): number {
    if (count > this.left) throw badPatch("it ends too soon");
    this.#offset += count;
    return this.#offset - count;
  }

  byteAt(offset: number): number {
    return this.#bytes[offset] as number;
  }

  byte(): number {
    return this.byteAt(this.skip(1));
  }

  byteUpTo(most: number): number {
    const byte = this.byte();
    if (byte > most) throw badPatch("a byte has no meaning in its place");
    return byte;
  }

  /** Above 2^53 it is not exact, but still too large for every use except `int64`. */
  varint(): number {
    let byte = this.byte();
    let value = byte & 0x7f;
    for (let index = 1, weight = 0x80; byte >= 0x80; ++index, weight *= 0x80) {
      byte = this.byte();
      if (index === LAST_VARINT_BYTE && byte > 1) throw badPatch("a varint has more than 64 bits");
      value += (byte & 0x7f) * weight;
    }
    return value;
  }

  signed(): number {
    return withSign(this.varint());
  }

  /** A signed varint with every digit. */
  int64(): number | bigint {
    const start = this.#offset;
    const rough = this.varint();
    if (rough <= Number.MAX_SAFE_INTEGER) return withSign(rough);
    let exact = 0n;
    for (let at = this.#offset - 1; at >= start; --at) exact = (exact << 7n) | BigInt(this.byteAt(at) & 0x7f);
    return narrowed((exact >> 1n) ^ -(exact & 1n));
  }

  /** A number of things that each take at least a byte. */
  count(): number {
    const count = this.varint();
    if (count > this.left) throw badPatch("a count is above the bytes that are left");
    return count;
  }

  bytes(count: number): Uint8Array {
    return this.#bytes.subarray(this.skip(count), this.#offset);
  }

  text(length = this.count()): string {
    const bytes = this.bytes(length);
    try {
      return utf8.decode(bytes);
    } catch {
      throw badPatch("text must be UTF-8");
    }
  }

  expectEnd(): void {
    if (this.left > 0) throw badPatch("there are bytes after its end");
  }
}

export function finite(real: number): number {
  if (!Number.isFinite(real)) throw badPatch("numbers must be finite");
  return real;
}

function withSign(varint: number): number {
  if (varint < 2 ** 31) return (varint >>> 1) ^ -(varint & 1);
  return varint % 2 === 0 ? varint / 2 : -(varint + 1) / 2;
}
