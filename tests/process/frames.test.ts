import assert from "node:assert/strict";
import { connect } from "node:net";
import type { TestContext } from "node:test";
import { until } from "../e2e/support/until.js";
import { testOnThreeNodes } from "./support/cluster.js";
import { testOnEachDatabase } from "./support/database.js";
import { metricsOf } from "./support/metrics.js";
import { outputOf, type Server, serve } from "./support/parlor.js";
import { Peer } from "./support/peer.js";

type Frame = [number: number, inputs: [seat: number, data: unknown][]];

/** Answers each frame with an input that is never used twice, so a frame that was made again would differ. */
class Player {
  readonly seen = new Map<number, Frame>();
  peer!: Peer;
  #session?: string;
  #sent = 0;

  async connect(t: TestContext, server: Server): Promise<this> {
    const peer = new Peer(t, connect(server.ports.tcp, "127.0.0.1"));
    peer.socket.on("data", () => {
      for (const frame of (peer.pushed("frame") as Frame[]).filter(([number]) => !this.seen.has(number))) {
        this.seen.set(frame[0], frame);
        peer.send([2, "room.input", ++this.#sent]).catch(() => {});
      }
    });
    const welcome = await peer.greet(this.#session);
    assert.equal(welcome.resumed, this.#session !== undefined);
    this.#session = welcome.session;
    this.peer = peer;
    return this;
  }

  async plays(frames: number): Promise<void> {
    const wanted = this.seen.size + frames;
    await until(() => this.seen.size >= wanted);
  }

  async assertSawWhatIsStored(): Promise<void> {
    const seen = [...this.seen.values()];
    const stored: Frame[] = [];
    for (let from: number | null = 1; from !== null; ) {
      const page = (await this.peer.call("room.frames", { from })) as { frames: Frame[]; next: number | null };
      stored.push(...page.frames);
      from = page.next;
    }
    assert.ok(stored.every(([number], index) => number === index + 1));
    assert.ok(seen.some(([, inputs]) => inputs.length > 0));
    for (const frame of seen) assert.deepEqual(stored[frame[0] - 1], frame);
  }
}

async function startDuel(t: TestContext, first: Server, second: Server, room: string): Promise<[Player, Player]> {
  const players: [Player, Player] = [await new Player().connect(t, first), await new Player().connect(t, second)];
  for (const [seat, { peer }] of players.entries()) {
    await peer.call("auth.guest");
    await peer.call(seat === 0 ? "room.create" : "room.join", { room, game: "lockstep", options: { tick_rate: 120 } });
  }
  for (const { peer } of players) await peer.call("room.ready");
  return players;
}

const play = (players: Player[], frames: number) => Promise.all(players.map((player) => player.plays(frames)));

testOnEachDatabase("kill -9 changes no frame that was seen, and a dispute reaches the operator", async (t, db) => {
  let server = await serve(t, ...db.flags);
  const players = await startDuel(t, server, server, "r");
  for (let kill = 0; kill < 3; kill++) {
    await play(players, 20);
    await server.end("SIGKILL");
    await Promise.all(players.map(({ peer }) => peer.ended));
    server = await serve(t, ...db.flags);
    for (const player of players) await player.connect(t, server);
  }
  await play(players, 5);
  for (const player of players) await player.assertSawWhatIsStored();

  for (const [seat, { peer }] of players.entries()) {
    await peer.call("room.report", { frame: 1, result: { winners: [seat] } });
  }
  await server.prints(/is disputed and unrated/);
  assert.equal((await metricsOf(server)).parlor_disputed_matches_total, 1);
  const { match_id } = (await players[0].peer.call("room.view")) as { match_id: string };
  assert.match(await outputOf(t, "replay", match_id, ...db.flags), /ends in the stored state/);
});

testOnThreeNodes("the loss of a node changes no frame that was seen", [], async (t, [lost, second, third]) => {
  const players: Player[] = [];
  const roomsOnLost = async () => (await metricsOf(lost))['parlor_rooms{game="lockstep"}'];
  while (players.length < 4 || (await roomsOnLost()) === 0) {
    players.push(...(await startDuel(t, second, third, `room ${players.length}`)));
  }
  await play(players, 20);
  await lost.end("SIGKILL");
  await play(players, 40);
  for (const player of players) await player.assertSawWhatIsStored();
});
