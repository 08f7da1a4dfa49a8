import assert from "node:assert/strict";
import { startLandlordClient } from "../e2e/support/landlord-client.js";
import { until } from "../e2e/support/until.js";
import { figureOf, LONG_LEASE, testOnThreeNodes } from "./support/cluster.js";
import { ACTION, JungleClient } from "./support/jungle-client.js";
import type { Server } from "./support/parlor.js";

const FLAGS = [...LONG_LEASE, "--dialect", "all"];

testOnThreeNodes("Jungle Wars clients see and join each other's rooms across nodes", FLAGS, async (t, nodes) => {
  const ann = await JungleClient.logIn(t, nodes[0], "ann");
  const bob = await JungleClient.logIn(t, nodes[1], "bob");
  const cat = await JungleClient.logIn(t, nodes[2], "cat");
  assert.equal(await ann.ask(ACTION.create, "r"), "0,0");
  assert.equal(await bob.ask(ACTION.list, "r"), "1,ann,0,0");
  assert.equal(await bob.ask(ACTION.join, "1"), "0,1-1,ann,0,0|2,bob,0,0");
  assert.equal(await ann.hears(ACTION.roster), "1,ann,0,0|2,bob,0,0");
  assert.equal(await cat.ask(ACTION.join, "1"), "1");
  assert.equal(await cat.ask(ACTION.list, "r"), "0");

  await nodes[1].end("SIGTERM");
  assert.equal(await ann.hears(ACTION.roster), "1,ann,0,0");
  await until(async () => (await cat.ask(ACTION.list, "r")) === "1,ann,0,0");
});

testOnThreeNodes("clients that cannot resume play on while their room moves", FLAGS, async (t, nodes, cluster) => {
  const clients = await Promise.all(
    nodes.map((node, index) => startLandlordClient(t, { landlordPort: node.ports.landlord }, `Player ${index}`)),
  );
  assert.deepEqual(clients.map(({ id }) => id).sort(), [1, 2, 3]);
  const progress = () => JSON.stringify(clients);
  const advance = (before = progress()) => until(() => progress() !== before);
  await advance();

  const rooms = await Promise.all(nodes.map((node) => figureOf(node, "parlor_rooms")));
  const home = nodes[rooms.indexOf(1)] as Server;
  await cluster.drain(home);
  await until(async () => (await figureOf(home, "parlor_rooms")) === 0);
  while (clients.some(({ winner }) => winner === null)) await advance();
  const [winner, ...others] = new Set(clients.map((client) => client.winner));
  assert.ok(winner);
  assert.deepEqual(others, []);
});
