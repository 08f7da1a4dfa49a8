import assert from "node:assert/strict";
import { test } from "node:test";
import { admin } from "../process/support/admin.js";
import { serve } from "../process/support/parlor.js";
import { outstay, SHORT_HOLD } from "./support/absence.js";
import {
  connect,
  finishRatedMatch,
  memoryStorage,
  movesSeenBy,
  PASSWORD,
  record,
  register,
  signIn,
  startMatch,
} from "./support/clients.js";
import { FaultyNetwork } from "./support/faulty-network.js";
import { type Endpoint, startServer } from "./support/server.js";
import { until } from "./support/until.js";

test("a guest whose session ended while it was offline comes back with its hero, save and rating", async (t) => {
  const server = await startServer(t, SHORT_HOLD);
  const network = await FaultyNetwork.to(t, server);
  const [ada, lin] = [await signIn(t, network, "Ada"), await signIn(t, server, "Lin")];
  await ada.call("character.create", { game: "arpg", name: "Aldith" });
  await ada.call("save.put", { slot: "deck", data: [1, 2] });
  await finishRatedMatch(ada, lin, lin);
  const profile = await ada.call("player.profile", {});
  const [identities, sessions] = [record(ada, "identity"), record(ada, "newSession")];

  await outstay(t, server, ada, () => network.cut());
  network.restore();
  await until(() => sessions.length > 0);
  assert.deepEqual(identities, []);
  assert.deepEqual(await ada.call("player.profile", {}), profile);
  assert.ok(profile.games[0]?.rating);
  assert.deepEqual((await ada.call("save.get", { slot: "deck" })).data, [1, 2]);
  assert.equal((await ada.call("character.list", { game: "arpg" })).characters[0]?.name, "Aldith");
  assert.deepEqual(await ada.call("auth.guest", {}), { player: profile.player, name: "Ada", guest: true });
});

test("a storage brings its guest back after a closed program and a crash of the server", async (t) => {
  const server = await startServer(t, SHORT_HOLD);
  const storage = memoryStorage();
  const before = await signIn(t, server, "Ada", { storage });
  await outstay(t, server, before, () => before.close());
  await server.crash();
  await server.restart();

  const after = connect(t, server, { storage });
  await until(() => after.status.state === "online");
  assert.deepEqual(after.identity, before.identity);
  assert.deepEqual(await after.call("auth.guest", { name: "Ada L." }), { ...before.identity, name: "Ada L." });
});

for (const restoreGuest of [true, false]) {
  test(`a guest gets its held seat back without its session's token, if restoreGuest is ${restoreGuest}`, async (t) => {
    const server = await startServer(t);
    const guestStorage = memoryStorage();
    const before = await signIn(t, server, "Ada", { guestStorage });
    await startMatch(before, await signIn(t, server, "Lin"));
    before.close();

    const after = connect(t, server, { guestStorage, restoreGuest });
    const sessions = record(after, "newSession");
    await until(() => after.status.state === "online");
    assert.deepEqual([after.identity, sessions.length], restoreGuest ? [before.identity, 0] : [null, 1]);
    assert.deepEqual(await after.call("auth.guest", { name: "Ada" }), before.identity);
    await after.act({ do: "place", x: 7, y: 7 });
    assert.deepEqual(movesSeenBy(after), [[7, 7]]);
  });
}

test("two clients in one program are two players, and the same two in its next run", async (t) => {
  const server = await startServer(t);
  const guestStorage = memoryStorage();
  const run = async () => {
    const [ada, lin] = await Promise.all([
      signIn(t, server, "Ada", { guestStorage }),
      signIn(t, server, "Lin", { guestStorage }),
    ]);
    const players = await Promise.all([ada, lin].map(async (each) => (await each.call("player.profile", {})).player));
    for (const each of [ada, lin]) each.close();
    return new Set(players);
  };
  const first = await run();
  assert.equal(first.size, 2);
  assert.deepEqual(await run(), first);
});

test("two databases at one address each keep their guests", async (t) => {
  const [one, other] = await Promise.all([startServer(t), startServer(t)]);
  const current = { port: one.port };
  const network = await FaultyNetwork.to(t, current);
  const guestStorage = memoryStorage();
  const run = async ({ port }: Endpoint) => {
    current.port = port;
    const clients = [
      await signIn(t, network, "Ada", { guestStorage }),
      await signIn(t, network, "Lin", { guestStorage }),
    ];
    for (const each of clients) each.close();
    return clients.map((each) => each.identity?.player);
  };
  const [first, second] = [await run(one), await run(other)];
  assert.equal(new Set([...first, ...second]).size, 4);
  assert.deepEqual([await run(one), await run(other)], [first, second]);
});

test("a client whose guest was taken over while it was offline closes, and leaves the other alone", async (t) => {
  const server = await startServer(t);
  const network = await FaultyNetwork.to(t, server);
  const guestStorage = memoryStorage();
  const first = await signIn(t, network, "Ada", { guestStorage });
  const second = connect(t, network, { guestStorage });
  await until(() => second.status.state === "online");
  // The bye is lost, so the first client learns only at its next hello that its session has ended.
  network.lose("down");
  const continued = second.continueAs(second.savedGuests[0]?.player ?? "");
  await until(() => network.lost > 0);
  network.cut();
  network.restore();
  assert.deepEqual(await continued, first.identity);
  await until(() => first.status.state === "closed");
  await assert.rejects(first.call("save.list", {}), { code: "replaced" });
  await second.call("save.list", {});
});

test("calls that do not wait for auth.guest keep their order, and a program's own token replaces the saved one", async (t) => {
  const server = await startServer(t);
  const guestStorage = memoryStorage();
  const before = connect(t, server, { guestStorage });
  const [guest, , { token }] = await Promise.all([
    before.call("auth.guest", { name: "Ada" }),
    before.call("save.put", { slot: "deck", data: 1 }),
    before.call("auth.remember", {}),
  ]);
  before.close();
  const after = await signIn(t, server, "Ada", { guestStorage });
  assert.deepEqual(after.identity, guest);
  assert.deepEqual(await connect(t, server).call("auth.token", { token }), guest);
});

test("a guest outlasts a login to an account, and comes back only when asked for", async (t) => {
  const server = await startServer(t);
  await register(t, server, "Lin");
  const guestStorage = memoryStorage();
  const before = await signIn(t, server, "Ada", { guestStorage });
  const guest = before.identity;
  await before.call("auth.login", { name: "Lin", password: PASSWORD });
  await before.call("auth.logout", {});
  before.close();

  const after = connect(t, server, { guestStorage });
  await until(() => after.status.state === "online");
  assert.equal(after.identity, null);
  assert.deepEqual(await after.call("auth.guest", {}), guest);
});

test("a guest who registers or logs out is saved no longer", async (t) => {
  const client = await signIn(t, await startServer(t), "Ada", { storage: memoryStorage() });
  const { identity } = client;
  await client.call("auth.logout", {});
  assert.deepEqual(client.savedGuests, []);
  assert.notEqual((await client.call("auth.guest", {})).player, identity?.player);
  await client.call("auth.register", { name: "Ada", password: PASSWORD });
  assert.deepEqual(client.savedGuests, []);
});

test("a banned guest is not replaced by a new one, and is back when the ban is lifted", async (t) => {
  const server = await serve(t);
  const storage = memoryStorage();
  const before = await signIn(t, server, "Ada", { storage });
  const player = before.identity?.player ?? "";
  await admin(server, "ban", { player });
  await until(() => before.status.state === "closed");

  const after = connect(t, server, { storage });
  await assert.rejects(after.call("auth.guest", {}), { code: "banned" });
  await admin(server, "lift", { player });
  assert.deepEqual(await after.call("auth.guest", {}), before.identity);
});

test("a player whose match ended and gave way to another is told the result, once", async (t) => {
  const server = await startServer(t);
  const network = await FaultyNetwork.to(t, server);
  const [ada, lin] = [await signIn(t, network, "Ada"), await signIn(t, server, "Lin")];
  const room = await startMatch(ada, lin);
  await ada.act({ do: "place", x: 7, y: 7 });
  const [match, results] = [ada.room?.match_id, record(ada, "result")];

  network.cut();
  await lin.act({ do: "resign" });
  await lin.call("room.leave", {});
  await (await signIn(t, server, "Kai")).call("room.join", { room });
  for (let resumes = 0; resumes < 2; resumes++) {
    network.cut();
    await until(() => ada.status.state === "reconnecting");
    network.restore();
    await ada.call("room.view", {});
  }
  const result = { winners: [0], reason: "resigned", scores: [] };
  assert.deepEqual(results, [{ room, game: "gomoku", match_id: match, seat: 0, result, rated: false }]);
});
