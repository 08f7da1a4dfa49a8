import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Client } from "@parlor/client";
import {
  connect,
  memoryStorage,
  movesSeenBy,
  record,
  register,
  signIn,
  startMatch,
  startRatedMatch,
} from "./support/clients.js";
import { FaultyNetwork } from "./support/faulty-network.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

/** A running match, in which Ada's traffic can be lost. */
async function matchToCrash(t: TestContext, start: (ada: Client, lin: Client) => Promise<unknown> = startMatch) {
  const server = await startServer(t);
  const network = await FaultyNetwork.to(t, server);
  const ada = await register(t, network, "Ada");
  const lin = await signIn(t, server, "Lin");
  await start(ada, lin);

  /** Kills the server once the request (`up`) or its reply (`down`) is lost, and gives the call's outcome. */
  const crashDuring = async <Result>(direction: "up" | "down", call: () => Promise<Result>) => {
    network.lose(direction);
    const outcome = call();
    await until(() => network.lost > 0);
    await server.crash();
    network.cut();
    await server.restart();
    network.restore();
    return outcome;
  };
  return { ada, lin, crashDuring };
}

for (const [lost, direction] of [
  ["request", "up"],
  ["reply", "down"],
] as const) {
  test(`a move whose ${lost} is lost in a crash is played once`, async (t) => {
    const { ada, lin, crashDuring } = await matchToCrash(t);
    const surprises = [ada, lin].flatMap((client) => [record(client, "newSession"), record(client, "identity")]);

    // Run a second time, it would be refused.
    await crashDuring(direction, () => ada.act({ do: "place", x: 7, y: 7 }));
    assert.deepEqual(movesSeenBy(ada), [[7, 7]]);
    await lin.act({ do: "place", x: 8, y: 8 });
    await until(() => movesSeenBy(ada).length === 2);
    assert.deepEqual(ada.room?.view, lin.room?.view);
    assert.deepEqual(surprises.flat(), []);
  });

  test(`a save whose ${lost} is lost in a crash is written once`, async (t) => {
    const { ada, crashDuring } = await matchToCrash(t);
    const saved = await crashDuring(direction, () => ada.call("save.put", { slot: "deck", data: 7 }));
    assert.deepEqual(saved, { slot: "deck", version: 1 });
    assert.deepEqual(await ada.call("save.get", { slot: "deck" }), { ...saved, data: 7 });
  });

  test(`a resignation whose ${lost} is lost in a crash is counted once`, async (t) => {
    const { ada, lin, crashDuring } = await matchToCrash(t, startRatedMatch);
    await crashDuring(direction, () => ada.act({ do: "resign" }));
    assert.deepEqual((await lin.call("player.profile", {})).games, [
      { game: "gomoku", played: 1, won: 1, rating: 1605, change: 105 },
    ]);
  });
}

test("a client that starts after the crash gets its seat back from the stored session", async (t) => {
  const server = await startServer(t);
  const storage = memoryStorage();
  const before = await signIn(t, server, "Ada", { storage });
  const lin = await signIn(t, server, "Lin");
  await startMatch(lin, before);
  await lin.act({ do: "place", x: 7, y: 7 });
  before.close();
  await server.crash();
  await server.restart();

  const after = connect(t, server, { storage });
  await until(() => after.status.state === "online");
  assert.deepEqual(after.identity, before.identity);
  await after.act({ do: "place", x: 8, y: 8 });
  await until(() => movesSeenBy(lin).length === 2);
});
