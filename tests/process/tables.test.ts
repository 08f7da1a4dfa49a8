import assert from "node:assert/strict";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { connect } from "../e2e/support/clients.js";
import { Sqlite } from "./support/database.js";
import { boundedTest as test } from "./support/needs.js";
import { errorOf, outputOf, serve } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";

/** A copy of the built-in tables, with one change to the items. */
async function tablesWith(t: TestContext, edit: (items: string) => string | Buffer) {
  const folder = join(scratchFolder(t), "my 表");
  assert.match(await outputOf(t, "tables", folder), /^Wrote 6 files/);
  const items = join(folder, "arpg", "items.csv");
  writeFileSync(items, edit(readFileSync(items, "utf8")));
  return { folder, items };
}

test("tables that a designer has edited in a spreadsheet are served", async (t) => {
  const { folder, items } = await tablesWith(
    t,
    (text) => `\uFEFF${text.replace("Iron sword", "铁剑").replaceAll(",", ";").replaceAll("\n", "\r\n")}`,
  );
  renameSync(items, join(folder, "arpg", "Items.CSV"));
  const client = connect(t, await serve(t, "--tables", folder));
  assert.match(JSON.stringify(await client.call("arpg.tables", {})), /"id":"iron_sword","name":"铁剑"/);
});

test("tables in GBK are read once a setting says so, and are stored as UTF-8", async (t) => {
  const { folder } = await tablesWith(t, (text) =>
    Buffer.from(text.replace("Iron sword", "\xCC\xFA\xBD\xA3"), "latin1"),
  );
  const skills = join(folder, "arpg", "skills.csv");
  writeFileSync(skills, `\uFEFF${readFileSync(skills, "utf8").replace("Slash", "斩击")}`);
  const start = (...flags: string[]) => errorOf(t, "serve", "--any-ports", "--tables", folder, ...flags);
  assert.match(await start(), /items\.csv:3: this is not UTF-8 text; .* tables\.encoding/);
  assert.match(await start("--set", "tables.encoding=ASCII"), /items\.csv:3: this is not ASCII text/);
  assert.match(await start("--set", "tables.encoding=Klingon"), /no encoding "Klingon"/);

  const database = new Sqlite(t);
  const server = await serve(t, ...database.flags, "--tables", folder, "--set", "tables.encoding=gbk");
  const served = JSON.stringify(await connect(t, server).call("arpg.tables", {}));
  for (const name of ["铁剑", "斩击"]) assert.ok(served.includes(name), name);
  assert.ok((await database.dump()).includes(Buffer.from("铁剑").toString("latin1")));
});

test("a wrong table stops the start with file, line and cause, and is never written over", async (t) => {
  const { folder, items } = await tablesWith(t, (text) => text.replace("price", "prise"));
  const start = (tables: string) => errorOf(t, "serve", "--any-ports", "--tables", tables);
  assert.match(await errorOf(t, "tables", folder), /arpg exists; name a new folder/);
  assert.match(await start(folder), /表.arpg.items\.csv:1: there is no column "prise"; did you mean price\?/);
  assert.match(await start(join(folder, "arpg")), /has no subfolder named after a game: arpg/);
  const misnamed = join(folder, "arpg", "Items.csv.txt");
  renameSync(items, misnamed);
  assert.match(await start(folder), /items\.csv is missing; is it Items\.csv\.txt\?/);
  rmSync(misnamed);
  assert.match(await start(folder), /items\.csv is missing; `parlor tables` writes/);
});
