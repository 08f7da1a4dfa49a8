import { readFileSync } from "node:fs";

const numberOf = (bits: string) => Buffer.from(bits, "hex").readDoubleBE();

/** The C++ and C# tests read the same file. */
export const MATH_VECTORS = readFileSync(new URL("../../../tests/vectors/math.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => {
    const { call, args, result }: { call: string; args: string[]; result: string } = JSON.parse(line);
    return { call, args: args.map(numberOf), result: numberOf(result) };
  });
