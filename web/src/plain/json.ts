// JSON in which an integer keeps every digit. `JSON.parse` rounds one above 2^53, and `JSON.stringify` refuses a bigint.

/** Such an integer passes through those as text after this mark: half a surrogate pair, which no valid text has. */
const MARK = "\ud800";
const MARKED = /"\\ud800(-?\d+)"/g;
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;
const INTEGER = /^-?\d+$/;

/** Throws a SyntaxError unless the text is JSON. */
export function parseJson(text: string): unknown {
  // Marking would turn some mistakes into JSON, such as a number in the place of a key.
  JSON.parse(text);
  const marked = text.replace(STRING_OR_NUMBER, (token) => (isLongInteger(token) ? `"${MARK}${token}"` : token));
  return JSON.parse(marked, (_, value) => {
    const isMarked = typeof value === "string" && value.startsWith(MARK) && isLongInteger(value.slice(1));
    return isMarked ? BigInt(value.slice(1)) : value;
  });
}

export function writeJson(value: unknown): string {
  return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? MARK + item : item)).replace(MARKED, "$1");
}

function isLongInteger(token: string): boolean {
  return INTEGER.test(token) && !Number.isSafeInteger(Number(token));
}
