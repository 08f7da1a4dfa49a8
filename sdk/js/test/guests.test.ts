// Refusals that the real server cannot be made to give on demand. tests/e2e covers the rest against it.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { memoryStorage } from "./memory-storage.js";
import { scriptedClient, WELCOME } from "./scripted-client.js";

const ADA = { player: "p1", name: "Ada", guest: true };
const LIN = { player: "p2", name: "Lin", guest: true };
const NEW_SESSION = { ...WELCOME, resumed: false };

const settle = () => new Promise(setImmediate);

function scriptedServer(t: TestContext) {
  const script = scriptedClient(t, "ws://test", { storage: memoryStorage() });
  t.after(() => script.client.close());
  /** Checks that this is the client's latest call, and answers it. A string is the code of a refusal. */
  const answer = async (route: string, args: object, outcome: object | string) => {
    await settle();
    const [, id, ...call] = script.socket().sent.at(-1) as unknown[];
    assert.deepEqual(call, [route, args]);
    const reply = typeof outcome === "string" ? [{ code: outcome, message: "why" }, null] : [null, outcome];
    script.socket().receive([1, 0, id, ...reply]);
    await settle();
  };
  const reconnect = (welcome: object) => {
    script.socket().fire("close");
    script.retry();
    script.socket().receive([0, welcome]);
  };
  script.socket().receive([0, NEW_SESSION]);
  return { ...script, answer, reconnect };
}

async function scriptedGuest(t: TestContext) {
  const script = scriptedServer(t);
  script.client.call("auth.guest", { name: "Ada" });
  await script.answer("auth.guest", { name: "Ada" }, ADA);
  await script.answer("auth.remember", {}, { token: "saved" });
  return script;
}

for (const code of ["unavailable", "throttled", "busy", "forgotten"]) {
  test(`a guest whose return is refused as ${code} tries again, and later calls wait`, async (t) => {
    const { client, answer, reconnect } = await scriptedGuest(t);
    reconnect(NEW_SESSION);
    const saves = client.call("save.list", {});
    await answer("auth.token", { token: "saved" }, code);
    assert.deepEqual(client.status, { state: "reconnecting", code, message: "why" });

    reconnect(WELCOME);
    await answer("auth.token", { token: "saved" }, ADA);
    await answer("save.list", {}, { slots: [] });
    assert.deepEqual([await saves, client.identity, client.status.state], [{ slots: [] }, ADA, "online"]);
  });

  test(`a token that is refused as ${code} is asked for again`, async (t) => {
    const { client, answer, wait } = scriptedServer(t);
    const signedIn = client.call("auth.guest", {});
    await answer("auth.guest", {}, ADA);
    await answer("auth.remember", {}, code);
    assert.deepEqual([await signedIn, client.savedGuests], [ADA, []]);
    wait();
    await answer("auth.remember", {}, { token: "saved" });
    assert.deepEqual(client.savedGuests, [{ player: "p1", name: "Ada" }]);
  });
}

test("only a dead token makes way for a new guest", async (t) => {
  const { client, answer, reconnect } = await scriptedGuest(t);
  reconnect(NEW_SESSION);
  await answer("auth.token", { token: "saved" }, "bad_credentials");
  assert.deepEqual([client.identity, client.savedGuests, client.status.state], [null, [], "online"]);
  client.call("auth.guest", {});
  await answer("auth.guest", {}, { ...ADA, player: "p2" });
  await answer("auth.remember", {}, { token: "another" });
});

test("each database's guest comes back with it, and a session tries a refused token once", async (t) => {
  const { client, answer, reconnect } = await scriptedGuest(t);
  reconnect(NEW_SESSION);
  await answer("auth.token", { token: "saved" }, "bad_credentials");
  client.call("auth.guest", {});
  await answer("auth.guest", {}, LIN);
  await answer("auth.remember", {}, { token: "another" });

  reconnect(NEW_SESSION);
  await answer("auth.token", { token: "another" }, "bad_credentials");
  await answer("auth.token", { token: "saved" }, "throttled");
  reconnect(WELCOME);
  await answer("auth.token", { token: "saved" }, ADA);
  assert.deepEqual([client.identity, client.savedGuests], [ADA, [{ player: "p1", name: "Ada" }]]);

  reconnect(NEW_SESSION);
  await answer("auth.token", { token: "saved" }, "bad_credentials");
  await answer("auth.token", { token: "another" }, LIN);
  client.call("auth.logout", {});
  await answer("auth.logout", {}, {});
  reconnect(NEW_SESSION);
  await answer("auth.token", { token: "saved" }, "bad_credentials");
  assert.deepEqual([client.identity, client.status.state], [null, "online"]);
});

test("a new guest leaves the last 8 refused ones saved", async (t) => {
  const { client, answer, reconnect } = scriptedServer(t);
  for (let made = 0; made < 11; made++) {
    reconnect(NEW_SESSION);
    if (made > 0) await answer("auth.token", { token: `t${made - 1}` }, "bad_credentials");
    for (let tried = Math.max(0, made - 9); tried < made - 1; tried++) {
      await answer("auth.token", { token: `t${tried}` }, "bad_credentials");
    }
    client.call("auth.guest", {});
    await answer("auth.guest", {}, { ...ADA, player: `p${made}` });
    await answer("auth.remember", {}, { token: `t${made}` });
  }
});

test("a link that drops during a guest's return sends the same call again", async (t) => {
  const { client, socket, answer, reconnect } = await scriptedGuest(t);
  reconnect(NEW_SESSION);
  await settle();
  const { sent } = socket();
  reconnect({ ...WELCOME, identity: ADA });
  assert.deepEqual(socket().sent, sent);
  await answer("auth.token", { token: "saved" }, ADA);
  assert.equal(client.status.state, "online");
});

test("a session that ends during a guest's return starts the return again", async (t) => {
  const { client, answer, reconnect } = await scriptedGuest(t);
  reconnect(NEW_SESSION);
  await settle();
  reconnect(NEW_SESSION);
  await answer("auth.token", { token: "saved" }, ADA);
  assert.deepEqual([client.identity, client.status.state], [ADA, "online"]);
});

test("a result is given once, and not after a view has shown it", (t) => {
  const { client, socket } = scriptedServer(t);
  const given: unknown[] = [];
  client.on("result", ({ match_id }) => given.push(match_id));
  const result = { winners: [0], reason: "line", scores: [] };
  socket().receive([2, 0, "view", { match_id: "shown", seat: 0, result }]);
  for (const match_id of ["shown", "missed", "missed"])
    socket().receive([2, 0, "result", { match_id, seat: 0, result }]);
  assert.deepEqual(given, ["missed"]);
});
