// Matches go on, with no move lost or repeated, whatever happens to a node, to NATS or to the database.
import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { connect as dial } from "node:net";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { arpg, Client } from "@parlor/client";
import { connect, PASSWORD, record, register, signIn } from "../e2e/support/clients.js";
import { FaultyNetwork } from "../e2e/support/faulty-network.js";
import { until } from "../e2e/support/until.js";
import { Cluster, LONG_LEASE, testOnThreeNodes } from "./support/cluster.js";
import { Crowd, moveWhenAvailable } from "./support/crowd.js";
import { type Mysql, testOnMysql } from "./support/database.js";
import { LossyNats } from "./support/lossy-nats.js";
import { MysqlProxy } from "./support/mysql-proxy.js";
import { Pair } from "./support/pair.js";
import type { Server } from "./support/parlor.js";
import { Peer } from "./support/peer.js";
import { roomsOnFirstNode } from "./support/room-ids.js";
import { OwnMariaDb } from "./support/services.js";

const ROOMS = 12;
const SEED = process.env.PARLOR_SEED ?? String(randomInt(2 ** 32));
/** A client leaves a node that has gone silent after this. */
const IMPATIENT = ["--set", "session.timeout_ms=3000"];

/** Plays in many rooms, through any nodes, before, during and after a fault. */
async function playThrough(t: TestContext, nodes: Server[], fault: (crowd: Crowd) => Promise<unknown>): Promise<void> {
  const crowd = await Crowd.seat(t, nodes, ROOMS);
  await crowd.playDuring(async () => {
    await crowd.advances(3);
    await fault(crowd);
    await crowd.advances(10);
  }, moveWhenAvailable);
}

testOnThreeNodes("the rooms and clients of a killed node go on elsewhere", [], async (t, nodes, cluster) => {
  await playThrough(t, nodes, async (crowd) => {
    for (const node of nodes.slice(0, 2)) {
      await node.end("SIGKILL");
      await cluster.balances();
      await crowd.advances(3);
    }
  });
  await nodes[2].prints(/warning node \d+ has been silent for its lease, and is expelled/);
});

testOnMysql(
  "a clock does not run out while its player's node is dead and still in the cluster",
  async (t, database) => {
    const cluster = await Cluster.on(
      t,
      database,
      "--set",
      "cluster.lease_ms=4000",
      "--set",
      "room.restart_wait_ms=600000",
    );
    const [home, doomed] = [await cluster.add(), await cluster.add()];
    await cluster.balances();
    const peerOn = (node: Server) => new Peer(t, dial({ port: node.ports.tcp, host: "127.0.0.1" }));
    const [black, white] = [peerOn(doomed), peerOn(home)];
    const { session } = await black.greet();
    await white.greet();
    const [room] = roomsOnFirstNode(1);
    for (const peer of [black, white]) await peer.call("auth.guest");
    await black.call("room.create", { game: "gomoku", room, turn_ms: 2000 });
    await white.call("room.join", { room });
    for (const peer of [white, black]) await peer.call("room.ready");

    await doomed.end("SIGKILL");
    await sleep(2100); // so that this input comes after the deadline
    const watcher = peerOn(home);
    await watcher.greet();
    await watcher.call("auth.guest");
    await watcher.call("room.join", { room, watch: true });
    await cluster.balances();
    const back = peerOn(home);
    await back.greet(session);
    await back.call("room.act", { do: "place", x: 7, y: 7 });
    assert.ok(white.pushed("paused").length > 0);
  },
);

testOnThreeNodes("a rolling deploy loses no move and no tick", LONG_LEASE, async (t, nodes, cluster) => {
  const doors = await Promise.all(nodes.map(async (node) => ({ port: node.port })));
  const networks = await Promise.all(doors.map((door) => FaultyNetwork.to(t, door)));
  const duellists: [Client, Client] = [await signIn(t, networks, "Ada"), await signIn(t, networks, "Lin")];
  const duel = await duellists[0].call("room.create", { game: "jungle" });
  await duellists[1].call("room.join", { room: duel.room });
  const setbacks: number[] = [];
  let tick = 0;
  const note = (seen: number) => {
    if (seen < tick) setbacks.push(tick - seen);
    tick = seen;
  };
  duellists[0].on("tick", ({ room }) => note(room.tick));
  duellists[0].on("room", (room) => note(room?.tick ?? -1));
  for (const duellist of duellists) await duellist.call("room.ready", {});

  const crowd = await Crowd.seat(t, networks, ROOMS);
  await crowd.playDuring(async () => {
    for (const [index, node] of nodes.entries()) {
      assert.equal(await node.end("SIGTERM"), 0);
      Object.assign(doors[index] ?? {}, { port: (await cluster.add()).port });
      await cluster.balances();
      const goal = tick + 5;
      await Promise.all([crowd.advances(3), until(() => tick >= goal)]);
    }
  }, moveWhenAvailable);
  assert.deepEqual(setbacks, []);
  cluster.assertNobodyExpelled();
});

testOnThreeNodes(
  "a rolling deploy gives each trade in a world its true outcome",
  LONG_LEASE,
  async (t, nodes, cluster) => {
    const doors = nodes.map((node) => ({ port: node.port }));
    const networks = await Promise.all(doors.map((door) => FaultyNetwork.to(t, door)));
    const heroes = await Promise.all(Array.from({ length: 20 }, (_, index) => signIn(t, networks, `Hero ${index}`)));
    for (const [index, hero] of heroes.entries()) {
      const name = `Hero ${index}`;
      await hero.call("character.create", { game: "arpg", name });
      await hero.call("world.enter", { game: "arpg", character: name });
    }

    // Each sells once, in the middle of the deploy, and equips its sword all the time.
    let deploying = true;
    let sellers = 0;
    const trading = Promise.all(
      heroes.map(async (hero, index) => {
        await hero.act({ do: "buy", item: "wooden_sword", count: 1 });
        while (sellers <= index) await hero.act({ do: "equip", item: "wooden_sword" });
        await hero.act({ do: "sell", item: "wooden_sword", count: 1 });
        while (deploying) await hero.act({ do: "equip", item: "wooden_sword" });
      }),
    );
    const deploy = async () => {
      for (const [index, node] of nodes.entries()) {
        sellers += 7;
        assert.equal(await node.end("SIGTERM"), 0);
        Object.assign(doors[index] ?? {}, { port: (await cluster.add()).port });
        await cluster.balances();
      }
      deploying = false;
    };
    await Promise.all([trading, deploy()]);
    for (const hero of heroes) {
      const { gold, bag } = (await hero.call("room.view", {})).view as arpg.View;
      assert.deepEqual([gold, bag], [5, [["wooden_sword", 1]]]);
    }
    for (const node of cluster.nodes) assert.doesNotMatch(node.stdout, /cannot be stored/);
  },
);

testOnThreeNodes(
  "a node that is frozen and thawed finds its rooms gone, and rejoins",
  IMPATIENT,
  async (t, nodes, cluster) => {
    const [frozen, ...others] = nodes;
    await playThrough(t, nodes, async (crowd) => {
      frozen.child.kill("SIGSTOP");
      await cluster.balances(others);
      await crowd.advances(3);
      frozen.child.kill("SIGCONT");
      await frozen.prints(/out of the cluster/);
      await cluster.balances();
    });
  },
);

testOnMysql("a commit that arrives after its room has moved is refused", async (t, database) => {
  const cluster = await Cluster.on(t, database, ...IMPATIENT);
  const proxy = await MysqlProxy.to(t, database);
  const stranded = await cluster.add({ database: proxy });
  await cluster.balances();
  const two = await cluster.add();
  await cluster.balances();
  const host = await signIn(t, stranded, "Ada");
  const guest = await signIn(t, two, "Lin");
  // Its heir keeps it. Handing it back would fold its journal into a snapshot.
  const [room] = roomsOnFirstNode(1);
  const created = await host.call("room.create", { game: "gomoku", room });
  await guest.call("room.join", { room: created.room });
  const journal = () => database.query("SELECT COUNT(*) FROM parlor_journal WHERE input LIKE '%ready%'");

  const held = proxy.holdCommitAfter("ready");
  const ready = guest.call("room.ready", {});
  const commit = await held;
  stranded.child.kill("SIGSTOP");
  await cluster.balances([two]);
  await ready;
  assert.equal(await journal(), "1");
  commit.pass();
  stranded.child.kill("SIGCONT");
  await stranded.prints(/out of the cluster/);
  await cluster.balances();
  await guest.call("room.view", {});
  assert.deepEqual([guest.room?.seats[1]?.ready, await journal()], [true, "1"]);
});

testOnMysql("a node that is cut off from NATS is expelled, and rejoins", async (t, database) => {
  const cluster = await Cluster.on(t, database);
  const network = await FaultyNetwork.to(t, cluster.nats);
  const [cut, ...others] = await cluster.addThree({ nats: network });
  await playThrough(t, [cut, ...others], async (crowd) => {
    network.cut();
    await cut.prints(/out of the cluster: its lease has run out/);
    await crowd.advances(3);
    network.restore();
    await cluster.balances();
  });
});

testOnMysql("a node that is cut off from the database is expelled, and rejoins", async (t, database) => {
  const cluster = await Cluster.on(t, database);
  const proxy = await MysqlProxy.to(t, database);
  const [cut, ...others] = await cluster.addThree({ database: proxy });
  await playThrough(t, [cut, ...others], async (crowd) => {
    proxy.silence();
    await cut.prints(/out of the cluster: the other nodes no longer reach it/);
    await crowd.advances(3);
    proxy.cut();
    proxy.restore();
    await cluster.balances();
  });
});

testOnMysql("a node that may have been expelled resumes no session from its own copy", async (t, database) => {
  const cluster = await Cluster.on(t, database, ...LONG_LEASE);
  const proxy = await MysqlProxy.to(t, database);
  const node = await cluster.add({ database: proxy });
  const peer = new Peer(t, dial(node.ports.tcp, "127.0.0.1"));
  const { session } = await peer.greet();
  await peer.call("auth.guest");
  proxy.cut();
  const again = new Peer(t, dial(node.ports.tcp, "127.0.0.1"));
  await assert.rejects(again.greet(session), /no welcome: .*unavailable/);
  proxy.restore();
});

testOnMysql("lost and repeated messages leave each call taking effect once", async (t, database) => {
  t.diagnostic(`PARLOR_SEED=${SEED}`);
  const cluster = await Cluster.on(t, database, ...LONG_LEASE);
  const nats = await LossyNats.before(t, cluster.nats, SEED);
  const nodes = await Promise.all([cluster.add({ nats }), cluster.add({ nats }), cluster.add({ nats })]);
  await cluster.balances();
  nats.share = 0.05;
  await playThrough(t, nodes, async (crowd) => {
    while (Math.min(nats.lost, nats.repeated) < 20) await crowd.advances(1);
  });
});

testOnMysql("a restart of NATS costs no link and no message", async (t, database) => {
  const cluster = await Cluster.on(t, database);
  const nodes = await cluster.addThree();
  const [host, guest] = [await signIn(t, nodes[0], "Host"), await signIn(t, nodes[1], "Guest")];
  const relay = await host.call("room.create", { game: "relay" });
  await guest.call("room.join", { room: relay.room });
  const [heard, links] = [record(guest, "relay"), record(guest, "status")];
  await playThrough(t, nodes, async () => {
    await cluster.nats.kill();
    host.notify("room.send", "meanwhile");
    await outlastLease(database, nodes.length);
    await cluster.nats.start();
  });
  assert.equal(heard.length, 1);
  assert.deepEqual(links, []);
  cluster.assertNobodyExpelled();
});

testOnThreeNodes(
  "a resume that was given up while NATS was down ends no session later",
  LONG_LEASE,
  async (t, nodes, cluster) => {
    const [one, two] = nodes;
    const peer = new Peer(t, dial(one.ports.tcp, "127.0.0.1"));
    const { session } = await peer.greet();
    await peer.call("auth.guest");
    const witness = await signIn(t, two, "Witness");

    await cluster.nats.kill();
    const abandoned = new Peer(t, dial(two.ports.tcp, "127.0.0.1"));
    await abandoned.send([0, { protocol: 1, resume: session }]);
    await two.prints(/NATS does not answer/);
    abandoned.socket.destroy();
    await cluster.nats.start();
    // Each takes a letter to the first node and back.
    const { room } = (await peer.call("room.create", { game: "relay" })) as { room: string };
    await witness.call("room.join", { room });
    await witness.call("room.list", {});
    await peer.call("room.view");
  },
);

testOnMysql(
  "a login ends the account's earlier session, even if its node goes before it can say so",
  async (t, database) => {
    const cluster = await Cluster.on(t, database);
    const network = await FaultyNetwork.to(t, cluster.nats);
    const [cut, other] = await cluster.addThree({ nats: network });
    const earlier = await register(t, other, "Ada");
    network.cut();
    connect(t, cut)
      .call("auth.login", { name: "Ada", password: PASSWORD })
      .catch(() => {});
    await until(() => earlier.status.state === "closed");
  },
);

testOnThreeNodes(
  "a node that is stopped while NATS is down still saves all and leaves",
  LONG_LEASE,
  async (t, nodes, cluster) => {
    const [one, two] = nodes;
    const pair = await Pair.of([await signIn(t, two, "Ada"), await signIn(t, two, "Lin")]);
    const host = await signIn(t, one, "Host");
    const relay = await host.call("room.create", { game: "relay" });
    await (await signIn(t, two, "Guest")).call("room.join", { room: relay.room });
    await cluster.nats.kill();
    host.notify("room.send", "never acknowledged");
    await one.prints(/NATS does not answer/);
    assert.equal(await one.end("SIGTERM"), 0);
    assert.doesNotMatch(one.stdout, /stopping without the database/);
    await cluster.nats.start();
    await cluster.balances();
    await pair.play(3);
  },
);

testOnMysql("a restart of the database loses nothing", async (t) => {
  const database = await OwnMariaDb.start(t);
  const cluster = await Cluster.on(t, { flags: ["--database", database.url.href] });
  const nodes = await cluster.addThree();
  await playThrough(t, nodes, async () => {
    await database.kill();
    for (const node of nodes) await node.prints(/cannot renew the lease/);
    await database.start();
  });
  cluster.assertNobodyExpelled();
});

testOnThreeNodes("a ticket outlasts the node that holds its queue", [], async (t, nodes, cluster) => {
  const [one, two, three] = nodes;
  const kinds = Array.from({ length: 8 }, (_, index) => ({ game: "gomoku", turn_ms: 600_000 + index }));
  const enqueue = (name: string) =>
    Promise.all(
      kinds.map(async (kind) => {
        const player = await signIn(t, one, name);
        await player.call("queue.join", kind);
        return player;
      }),
    );
  const early = await enqueue("Early");
  await Promise.all([two.end("SIGKILL"), three.end("SIGTERM")]);
  const late = await enqueue("Late");
  await cluster.balances();
  await until(() => early.every((player, index) => player.room && player.room.room === late[index]?.room?.room));
  await (await Pair.seat(t, one)).play(1);
});

/** The default lease is ten ticks. At each, every node takes new ids. */
async function outlastLease(database: Mysql, nodes: number): Promise<void> {
  const ticks = async () => Number(await database.query("SELECT first_id >> 24 FROM parlor_cluster")) / nodes;
  const goal = (await ticks()) + 16;
  await until(async () => (await ticks()) >= goal);
}
