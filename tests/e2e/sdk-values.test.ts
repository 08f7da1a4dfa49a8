import assert from "node:assert/strict";
import { test } from "node:test";
import { record, signIn } from "./support/clients.js";
import { LEDGER, writeGame } from "./support/own-game.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

const STEAM_ID = 76561190000000123n;

test("a save keeps every digit when another field is changed, and a Map is refused", async (t) => {
  const ada = await signIn(t, await startServer(t), "Ada");
  const [slot, data] = ["profile", { steam: STEAM_ID, saved_at: 1798230000000, level: 1 }];
  await ada.call("save.put", { slot, data });
  const read = (await ada.call("save.get", { slot })).data as typeof data;
  await ada.call("save.put", { slot, data: { ...read, level: 2 } });
  await assert.rejects(ada.call("save.put", { slot, data: { bag: new Map([["rope", 1]]) } }), { code: "bad_argument" });
  assert.deepEqual((await ada.call("save.get", { slot })).data, { ...data, level: 2 });
});

test("a command, a patch, a view and an event keep every digit", async (t) => {
  const ada = await signIn(t, await startServer(t, {}, ["--games", writeGame(t, "ledger", LEDGER)]), "Ada");
  const events = record(ada, "event");
  await ada.call("room.create", { game: "ledger" });
  await ada.call("room.ready", {});
  for (const id of [STEAM_ID, -STEAM_ID, 2 ** 53 - 1]) {
    await ada.act({ do: "note", id });
    assert.deepEqual(
      [ada.room?.view, (await ada.call("room.view", {})).view, events.at(-1)?.data],
      [{ id }, { id }, { id }],
    );
  }
});

test("relayed data keeps every digit, and a Set is refused", async (t) => {
  const ada = await signIn(t, await startServer(t), "Ada");
  const relayed = record(ada, "relay");
  await ada.call("room.create", { game: "relay" });
  assert.throws(() => ada.notify("room.send", new Set([1])), { code: "bad_argument" });
  ada.notify("room.send", [STEAM_ID, 2n ** 64n - 1n]);
  assert.deepEqual((await until(() => relayed[0])).data, [STEAM_ID, 2n ** 64n - 1n]);
});
