// A cluster in good health.
import assert from "node:assert/strict";
import { connect as dial } from "node:net";
import { join } from "node:path";
import { connect, finishMatch, PASSWORD, record, register, signIn, startMatch } from "../e2e/support/clients.js";
import { FaultyNetwork } from "../e2e/support/faulty-network.js";
import { until } from "../e2e/support/until.js";
import { enterWorld, seenBy } from "../e2e/support/world.js";
import { Cluster, figureOf, LONG_LEASE, testOnThreeNodes } from "./support/cluster.js";
import { testOnMysql } from "./support/database.js";
import { LossyNats } from "./support/lossy-nats.js";
import { occupiedPort } from "./support/occupied-port.js";
import { MOVES_A_MATCH, Pair } from "./support/pair.js";
import { errorOf, outputOf, serve } from "./support/parlor.js";
import { Peer } from "./support/peer.js";
import { defer } from "./support/scratch.js";
import { Nats } from "./support/services.js";
import { starter } from "./support/starter.js";

testOnThreeNodes("players on any nodes list, join, play and share a world", LONG_LEASE, async (t, nodes) => {
  const [one, two, three] = nodes;
  const pair = await Pair.of([await signIn(t, one, "Ada"), await signIn(t, two, "Lin")]);
  const watcher = await signIn(t, three, "Watcher");
  const { rooms } = await watcher.call("room.list", {});
  assert.deepEqual(
    rooms.map(({ players }) => players),
    [["Ada", "Lin"]],
  );
  const room = String(rooms[0]?.room);
  await assert.rejects(watcher.call("room.create", { game: "gomoku", room }), { code: "room_exists" });
  await watcher.call("room.join", { room, watch: true });
  await pair.play(MOVES_A_MATCH + 1);
  await pair.verify();
  await until(() => watcher.room?.match === 2);

  const heroes = await Promise.all(nodes.map((node, index) => enterWorld(t, node, `Hero${index}`)));
  await until(() => heroes.every((hero) => seenBy(hero, "Hero0") && seenBy(hero, "Hero2")));
});

testOnThreeNodes("the queue, the leaderboard and one login an account span the nodes", LONG_LEASE, async (t, nodes) => {
  const [one, two, three] = nodes;
  const [ada, lin] = [await register(t, one, "Ada"), await register(t, two, "Lin")];
  for (const player of [ada, lin]) await player.call("queue.join", { game: "gomoku" });
  await until(() => ada.room?.phase === "playing" && ada.room.room === lin.room?.room);

  const successor = connect(t, three);
  await successor.call("auth.login", { name: "Lin", password: PASSWORD });
  await until(() => lin.status.state === "closed");
  assert.equal(successor.room?.room, ada.room?.room);

  const [black, white] = ada.room?.seat === 0 ? [ada, successor] : [successor, ada];
  await black.act({ do: "place", x: 7, y: 7 });
  await white.act({ do: "place", x: 8, y: 7 });
  await successor.act({ do: "resign" });
  const { entries } = await connect(t, two).call("leaderboard.top", { game: "gomoku" });
  assert.deepEqual(
    entries.map(({ name }) => name),
    ["Ada", "Lin"],
  );
});

testOnThreeNodes("a history is in order, whichever nodes its matches were on", LONG_LEASE, async (t, nodes) => {
  const lin = await signIn(t, nodes[0], "Lin");
  const played: string[] = [];
  for (const node of [...nodes].reverse()) {
    const host = await signIn(t, node, "Host");
    const beats = await figureOf(node, "parlor_cluster_renewals_total");
    await until(async () => (await figureOf(node, "parlor_cluster_renewals_total")) > beats + 1);
    played.unshift(await finishMatch(host, lin, host));
  }
  const { matches } = await lin.call("player.history", {});
  assert.deepEqual(
    matches.map(({ match }) => match),
    played,
  );
});

testOnThreeNodes("a session moves to the node that resumes it", LONG_LEASE, async (t, nodes) => {
  let peer = new Peer(t, dial(nodes[0].ports.tcp, "127.0.0.1"));
  const { session } = await peer.greet();
  await peer.call("auth.guest");
  await peer.call("room.create", { game: "relay", room: "den" });
  for (const node of [nodes[1], nodes[2], nodes[0]]) {
    const earlier = peer;
    peer = new Peer(t, dial(node.ports.tcp, "127.0.0.1"));
    const { resumed, room } = await peer.greet(session);
    assert.deepEqual({ resumed, room }, { resumed: true, room: "den" });
    await earlier.ended;
    assert.equal(earlier.messages.at(-1)?.[1], "replaced");
    await peer.send([2, "room.send", "hi"]);
    assert.deepEqual(await until(() => peer.pushed("relay")[0]), [0, "hi"]);
  }
  assert.equal((await new Peer(t, dial(nodes[1].ports.tcp, "127.0.0.1")).greet("no such token")).resumed, false);
});

testOnThreeNodes("rooms that are all made through one node spread over the others", LONG_LEASE, async (t, nodes) => {
  const rooms = 120;
  for (let made = 0; made < rooms; made++)
    await (await signIn(t, nodes[0], "Host")).call("room.create", { game: "gomoku" });
  for (const node of nodes) assert.ok((await figureOf(node, "parlor_rooms")) >= rooms / 10);
});

testOnMysql("a room's traffic reaches only the nodes of its members", async (t, database) => {
  const cluster = await Cluster.on(t, database, ...LONG_LEASE);
  cluster.loops = 1;
  const [one, two, three] = await cluster.addThree();
  const [host, guest] = [await signIn(t, one, "Host"), await signIn(t, two, "Guest")];
  const relay = await host.call("room.create", { game: "relay", options: { seats: 4 } });
  await guest.call("room.join", { room: relay.room });
  const [heard, payload] = [record(guest, "relay"), "x".repeat(10_000)];
  for (const name of ["Second", "Third"])
    await (await signIn(t, two, name)).call("room.join", { room: String(host.room?.room) });
  const sent = () => Promise.all([one, three].map((node) => figureOf(node, "parlor_cluster_sent_bytes_total")));
  const before = await sent();
  for (let count = 1; count <= 20; count++) {
    host.notify("room.send", payload);
    await until(() => heard.length === count);
  }
  const [fromOne = 0, fromThree] = (await sent()).map((bytes, index) => bytes - Number(before[index]));
  assert.ok(fromOne < 2 * 20 * payload.length, "it crosses once for the three who are there");
  assert.equal(fromThree, 0);
});

testOnThreeNodes(
  "when every node is drained, matches go on until a new one takes them",
  LONG_LEASE,
  async (t, nodes, cluster) => {
    const pair = await Pair.of([await signIn(t, nodes[0], "Ada"), await signIn(t, nodes[1], "Lin")]);
    await Promise.all(nodes.map((node) => cluster.drain(node)));
    await pair.play(MOVES_A_MATCH);
    await cluster.balances([await cluster.add()]);
    await pair.play(MOVES_A_MATCH);
    await pair.verify();
  },
);

testOnMysql("a node that lacks a game which a reload has added is refused", async (t, database) => {
  const cluster = await Cluster.on(t, database, ...LONG_LEASE);
  const { games } = await starter(t);
  const node = await cluster.add({}, "--games", games);
  await outputOf(t, "new", join(games, "later"), "--lang", "lua");
  node.child.kill("SIGUSR1");
  await node.prints(/reloaded the game "later"/);
  const beats = await figureOf(node, "parlor_cluster_renewals_total");
  await until(async () => (await figureOf(node, "parlor_cluster_renewals_total")) > beats + 1);
  const flags = [...cluster.flagsFor(), "--games", (await starter(t)).games];
  assert.match(await errorOf(t, "serve", "--any-ports", ...flags), /rules of "later", and this node lacks/);
});

testOnMysql("a node gives NATS its password, and joins again after NATS has refused it", async (t, database) => {
  const credentials = ["--user", "parlor", "--pass", "p@ss/w%rd"];
  const nats = await Nats.start({ after: (cleanUp) => defer(t, cleanUp) }, ...credentials);
  const url = `nats://parlor:p%40ss%2Fw%25rd@127.0.0.1:${nats.port}`;
  const node = await serve(t, "--cluster", url, ...database.flags);
  await nats.kill();
  await nats.start("--user", "parlor", "--pass", "another");
  await node.prints(/cannot join the cluster again yet: .*Authentication Violation/);
  await nats.kill();
  await nats.start(...credentials);
  await until(async () => (await figureOf(node, "parlor_cluster_shards").catch(() => 0)) === 1024);
  assert.doesNotMatch(node.stdout, /p@ss|p%40ss/);
});

testOnMysql("a lone server's matches go on in a cluster, and the other way round", async (t, database) => {
  const target = { port: 0 };
  const network = await FaultyNetwork.to(t, target);
  const cluster = await Cluster.on(t, database, ...LONG_LEASE);
  const lone = await serve(t, ...database.flags);
  target.port = lone.port;
  const pair = await Pair.seat(t, network);
  await pair.play(3);
  assert.match(await errorOf(t, "serve", "--any-ports", ...cluster.flagsFor()), /without --cluster is using/);

  await lone.end("SIGKILL");
  const node = await cluster.add();
  target.port = node.port;
  await pair.play(MOVES_A_MATCH);
  assert.match(await errorOf(t, "serve", "--any-ports", ...database.flags), /a cluster is using that database/);

  await node.end("SIGKILL");
  target.port = (await serve(t, ...database.flags)).port;
  await pair.play(MOVES_A_MATCH);
  await pair.verify();
});

testOnMysql("a node that cannot take part says why, and not its passwords", async (t, database) => {
  const cluster = await Cluster.on(t, database, ...LONG_LEASE);
  const complaint = (...flags: string[]) => errorOf(t, "serve", "--any-ports", ...flags);
  const nats = ["--cluster", `nats://127.0.0.1:${cluster.nats.port}`];
  const silent = await occupiedPort(t);

  assert.match(await complaint(...nats), /--cluster needs --database/);
  assert.match(await complaint(...nats, ...database.flags, "--set", "room.journal=false"), /needs room\.journal/);
  for (const [url, cause] of [
    [`nats://user:hunter2@127.0.0.1:${silent}`, new RegExp(`NATS at 127.0.0.1:${silent}: \\w`)],
    ["user:hunter2@127.0.0.1", /expects a nats URL/],
  ] as const) {
    const said = await complaint("--cluster", url, ...database.flags);
    assert.match(said, cause);
    assert.doesNotMatch(said, /hunter2/);
  }
  const said = await complaint(...nats, "--database", `mysql://parlor:hunter2@${database.url.host}/parlor`);
  assert.match(said, /Access denied/);
  assert.doesNotMatch(said, /hunter2/);

  const node = await cluster.add({}, "--games", new URL("../../sdk/lua/starter", import.meta.url).pathname);
  assert.match(await complaint(...cluster.flagsFor()), /incompatible.*rules of "starter", and this node lacks/);
  await database.query("UPDATE parlor_cluster SET protocol = protocol + 1");
  assert.match(await complaint(...cluster.flagsFor()), /incompatible.*its protocol is 8, and this node's is 7/);
  await node.end("SIGKILL");
  await cluster.add();
  await cluster.balances();
});

testOnMysql("malformed cluster messages are counted and dropped", async (t, database) => {
  const cluster = await Cluster.on(t, database, ...LONG_LEASE);
  const tap = await LossyNats.before(t, cluster.nats, "");
  const [one, two] = await cluster.addThree({ nats: tap });
  const [ada, lin] = [await signIn(t, one, "Ada"), await signIn(t, two, "Lin")];
  await startMatch(ada, lin);

  const garbage = ["", "{}", "\xdd\xff\xff\xff\xff", "x".repeat(100_000)];
  const [subject] = tap.subjects;
  const stranger = dial(cluster.nats.port, "127.0.0.1").resume();
  t.after(() => stranger.destroy());
  stranger.write(
    `CONNECT {}\r\n${garbage.map((bytes) => `PUB ${subject} ${bytes.length}\r\n${bytes}\r\n`).join("")}`,
    "latin1",
  );
  await until(async () => (await figureOf(one, "parlor_cluster_malformed_total")) === garbage.length);
  await ada.act({ do: "place", x: 7, y: 7 });
  await lin.act({ do: "place", x: 8, y: 7 });
});
