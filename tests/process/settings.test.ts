import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import WebSocket from "ws";
import { boundedTest as test } from "./support/needs.js";
import { errorOf, outputOf, serve } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";

const SETTINGS = "# 设置\n[session]\ntimeout_ms = 45000\n\n[link]\nmax_request_bytes = 4096\n";

function configFlag(t: TestContext, content: string | Buffer): string[] {
  const file = join(scratchFolder(t), "my 设置.toml");
  writeFileSync(file, content);
  return ["--config", file];
}

/** The two settings above, as a server with these flags tells them to a client. */
async function inForce(t: TestContext, ...flags: string[]): Promise<number[]> {
  const { port } = await serve(t, ...flags);
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`);
  await once(socket, "open");
  socket.send('[0, {"protocol": 1}]');
  const [, welcome] = JSON.parse(String(await once(socket, "message").then(([message]) => message)));
  socket.terminate();
  return [welcome.timeout_ms, welcome.max_request];
}

const SPELLINGS = {
  "in plain form": SETTINGS,
  "with a byte order mark and CRLF": `\uFEFF${SETTINGS.replaceAll("\n", "\r\n")}`,
  "in UTF-16": Buffer.from(`\uFEFF${SETTINGS.replaceAll("\n", "\r\n")}`, "utf16le"),
  "with CR alone and no-break spaces": SETTINGS.replaceAll("\n", "\r").replaceAll(" ", "\u00A0"),
  "in capitals": SETTINGS.toUpperCase(),
  "with dotted keys, a quoted number and no last line end":
    'Session.Timeout_ms = 45_000\nlink.max_request_bytes="4096"',
};

for (const [spelling, content] of Object.entries(SPELLINGS)) {
  test(`a settings file ${spelling} takes effect`, async (t) => {
    assert.deepEqual(await inForce(t, ...configFlag(t, content)), [45000, 4096]);
  });
}

test("--set wins over --config, wherever it stands", async (t) => {
  assert.deepEqual(await inForce(t, "--set", "SESSION.timeout_ms = 50000", ...configFlag(t, SETTINGS)), [50000, 4096]);
});

test("a text is kept as it is, whatever is around it", async (t) => {
  const printed = async (...flags: string[]) =>
    JSON.parse(String((await outputOf(t, "config", ...flags)).match(/^unet\.room = (.*)$/m)?.[1]));
  const text = "\u00A0a\u00A0#.........\u00A0";
  for (const [written, meant] of [
    [`"${text}"`, text],
    [`'${text}'`, text],
    [`"\\"${text}\\\\"`, `"${text}\\`],
    [`"""${text}"${text}""""`, `${text}"${text}"`],
    [`'''${text}\\'''`, `${text}\\`],
  ]) {
    const file = `# it's ............\nunet.room\u00A0=\u00A0${written}\u00A0# "\nports.http\u00A0= 1\n`;
    assert.equal(await printed(...configFlag(t, file)), meant);
  }
  assert.equal(await printed(...configFlag(t, "unet.room = 7")), "7");
  assert.equal(await printed("--set", `unet.room= ${text} `), ` ${text} `);
  assert.equal(await printed("--set", "unet.room = den"), "den");
});

const DEEP_KEY = `${"a.".repeat(30_000)}a`;

const MISTAKES: Record<string, [content: string | Buffer, complaint: RegExp]> = {
  "an unknown key": [
    "[room]\r\n\r\nseat_hold = 1\r\n",
    /\.toml:3: unknown setting "room\.seat_hold"; did you mean room\.seat_hold_ms\?/,
  ],
  "a misspelt heading": ["[sesion]\ntimeout_ms = 1\n", /\.toml:2: .*did you mean session\.timeout_ms\?/],
  "a key under the wrong heading": ["[ports]\njournal = true\n", /\.toml:2: .*did you mean room\.journal\?/],
  "a key like no other": ["colour = 1\n", /\.toml:1: unknown setting "colour"; `parlor serve --help` lists/],
  "a list for one value": ['admin.bind = ["::1"]\n', /\.toml:1: admin\.bind takes one value, not a list/],
  "a number for text": ["unet.room = 1.10\n", /\.toml:1: unet\.room must be text, in quotes/],
  "a pair of curly quotes": ["\nunet.room = “den”\n", /\.toml:2: .*has “ where " may be meant/],
  "a Windows path": ['unet.room = "C:\\Users"\n', /\.toml:1: .*put a path between single ones/],
  "a Windows path that reads as escapes": ['unet.room = "C:\\new"\n', /\.toml:1: .*put a path between single ones/],
  "a value out of range": ["[ports]\nhttp = -1\n", /\.toml:2: ports\.http must be a whole number from 0 to 65535/],
  "a page for an origin": ['http.origins = ["https://a.example/play"]', /"https:\/\/a\.example\/play" is not a page's/],
  "a socket for an origin": ['http.origins = ["wss://a.example"]', /\.toml:1: .*such as https:\/\/game\.example/],
  "a list of blanks": ['http.origins = [""]', /\.toml:1: http\.origins: its items are blank/],
  "an origin that no browser sends": ['http.origins = ["https://a.example\u00A0"]', /is not a page's origin/],
  "a number for text that would lose its spelling": ["unet.room = 1_000\n", /\.toml:1: unet\.room must be text/],
  "a key of 30,000 parts": [`\n${DEEP_KEY} = 1\n`, /\.toml:2: no setting's key has more than 8 dotted parts/],
  "a heading of 30,000 quoted parts": [`[[${'"=".'.repeat(30_000)}a]]\n`, /\.toml:1: .* dotted parts/],
  "a deep key in an inline table": [`a = { ${DEEP_KEY} = 1 }\n`, /\.toml:1: .* dotted parts/],
  "a nest of 30,000 tables": [`a = ${"{ a.a.a.a.a.a.a.a = ".repeat(30_000)}`, /\.toml:1: .*nested/],
  "a nest of 30,000 lists": [`a = ${"[".repeat(30_000)}`, /\.toml:1: .*nested/],
  "a fraction": ["room.seat_hold_ms = 1.5\n", /\.toml:1: room\.seat_hold_ms must be a whole number/],
  "one key in two letter cases": ["[ports]\nHTTP = 1\nhttp = 2\n", /\.toml:3: "ports\.http" is set twice/],
  "a line that is not TOML": ["[ports]\nhttp: 8000\n", /\.toml:2: .*expected TOML/],
  "GBK text": [Buffer.from("[room]\n# \xC9\xE8\xD6\xC3\n", "latin1"), /\.toml:2: this is not UTF-8 text/],
};

for (const [mistake, [content, complaint]] of Object.entries(MISTAKES)) {
  test(`${mistake} in a settings file is an error that gives the line`, async (t) => {
    assert.match(await errorOf(t, "serve", "--any-ports", ...configFlag(t, content)), complaint);
  });
}
