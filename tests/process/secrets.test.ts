import assert from "node:assert/strict";
import { connect, signIn } from "../e2e/support/clients.js";
import { testOnEachDatabase, testOnMysql } from "./support/database.js";
import { MysqlProxy } from "./support/mysql-proxy.js";
import { boundedTest as test } from "./support/needs.js";
import { occupiedPort } from "./support/occupied-port.js";
import { Deployment, errorOf, serve } from "./support/parlor.js";

function assertAbsent(secret: string, text: string): void {
  const bytes = Buffer.from(secret);
  // Not all of it, since the trace cuts long messages short.
  for (const form of [secret, bytes.toString("hex"), bytes.toString("base64")]) {
    assert.ok(!text.includes(form.slice(0, 12)), `${secret} appears in\n${text}`);
  }
}

testOnEachDatabase("no password or token is in the trace, or in clear in the database", async (t, database) => {
  const [password, new_password, wrong] = ["correct-horse-battery", "staple-of-the-future", "not-quite-right-at-all"];
  const secrets = [password, new_password, wrong];
  // The client also stores its empty list of guests, whose two bytes turn up by chance among hashes.
  const storage = {
    getItem: () => null,
    setItem: (_key: string, value: string) => value !== "[]" && secrets.push(value),
  };
  const deployment = await Deployment.of(t, "--trace", ...database.flags);
  const first = deployment.server;
  let stored = "";

  const ada = connect(t, deployment, { storage });
  await ada.call("auth.register", { name: "Ada Lovelace", password });
  await ada.call("auth.change_password", { password, new_password });
  const { token } = await ada.call("auth.remember", {});
  secrets.push(token);
  stored += await database.dump();
  await first.prints(/auth\.remember/);

  await deployment.restart("SIGKILL");
  await ada.call("room.create", { game: "gomoku" });
  const elsewhere = connect(t, deployment, { storage });
  await assert.rejects(elsewhere.call("auth.login", { name: "Ada Lovelace", password: wrong }));
  await assert.rejects(elsewhere.call("auth.login", { name: "Ada Lovelace", password: [wrong] as never }));
  for (const misspelt of [{ Password: wrong }, { pwd: wrong }, ["Ada Lovelace", wrong]]) {
    await assert.rejects(elsewhere.call("auth.login", misspelt as never));
  }
  await elsewhere.call("auth.token", { token });
  await deployment.stop("SIGTERM");
  stored += await database.dump();

  const logs = [first, deployment.server].map(({ stdout, stderr }) => stdout + stderr).join();
  for (const traced of [/auth\.register/, /auth\.token/, /"resume"/]) assert.match(logs, traced);
  assert.match(stored, /\$argon2id\$/);
  for (const secret of secrets) assertAbsent(secret, logs + stored);
});

testOnMysql("the database's password is not in the log of an outage, nor in an error at start", async (t, mysql) => {
  const proxy = await MysqlProxy.to(t, mysql);
  const server = await serve(t, "--trace", ...proxy.flags);
  const ada = await signIn(t, server, "Ada");
  proxy.cut();
  await assert.rejects(ada.call("room.create", { game: "gomoku" }));
  await assert.rejects(ada.call("player.history", {}));
  await server.end("SIGTERM");
  assert.match(server.stdout, /cannot write.*cannot read/s);

  const unreachable = await errorOf(t, "serve", "--any-ports", ...proxy.flags);
  assert.match(unreachable, /MySQL at 127\.0\.0\.1:\d+: \w/);
  const unknown = await errorOf(t, "serve", "--any-ports", "--database", `${mysql.url}_absent`);
  assert.match(unknown, /Unknown database/);
  const mistyped = new URL(mysql.url);
  mistyped.password += "x";
  const denied = await errorOf(t, "serve", "--any-ports", "--database", mistyped.href);
  assert.match(denied, /Access denied/);
  assertAbsent(mysql.url.password, server.stdout + server.stderr + unreachable + unknown + denied);
});

test("the database's password is not in the complaint about a mistyped command line", async (t) => {
  const password = "open-sesame-seed";
  const url = `mysql://parlor:${password}= @${password}@127.0.0.1:${await occupiedPort(t)}/parlor`;
  const serving = ["serve", "--any-ports"];
  const mistakes: [args: string[], complaint: RegExp][] = [
    [[...serving, "--databse", url], /--databse/],
    [[...serving, `--databse=${url}`], /--databse/],
    [[...serving, "--set", url], /unknown setting/],
    [[...serving, "--config", url], /--config/],
    [[...serving, "--data", url], /--data: a URL is no folder/],
    [[...serving, "--database", url.replace("mysql", "postgres")], /expected mysql:\/\/user:password@host/],
    [["srve", "--database", url], /srve/],
    [["backup", "copy.db", "--database", url], /--database/],
    [["replay", "some-match", "--data", url], /--data: a URL is no folder/],
  ];
  for (const [args, complaint] of mistakes) {
    const error = await errorOf(t, ...args);
    assert.match(error, complaint);
    assertAbsent(password, error);
  }
});
