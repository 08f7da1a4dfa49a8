import assert from "node:assert/strict";
import type { Client, ClientEvents, FramePush } from "@parlor/client";
import { type FrameEvents, type FrameRules, FrameRunner } from "@parlor/client/frames";
import { type Tally, type TallyInput, tally } from "../../../sdk/js/test/tally.js";
import { record, type Scope, type Servers, signIn } from "../../e2e/support/clients.js";
import { until } from "../../e2e/support/until.js";

type Rules = FrameRules<Tally, TallyInput>;

/** Short intervals, so that much happens in a second. */
export const OPTIONS = { tick_rate: 60, checksum_interval: 10, snapshot_interval: 60 };

/** A client that runs `tally`, and remembers all that it saw. */
export class Member {
  readonly runner: FrameRunner<Tally, TallyInput>;
  readonly pushed: FramePush[];
  readonly refusals: ClientEvents["error"][];
  /** By frame. */
  readonly hashes = new Map<number, number | undefined>();
  /** The frames of the snapshots that it restored. */
  readonly restored: number[] = [];
  readonly divergences: FrameEvents<Tally, TallyInput>["divergence"][] = [];
  readonly errors: unknown[] = [];

  constructor(
    t: Scope,
    readonly client: Client,
    rules: Rules = tally,
  ) {
    const runner = new FrameRunner(client, rules);
    this.runner = runner;
    this.pushed = record(client, "frame");
    this.refusals = record(client, "error");
    runner.on("start", () => this.hashes.clear());
    runner.on("step", ({ number }) => {
      this.hashes.set(number, runner.state?.hash);
      if (number % 7 === 0) runner.send(number);
    });
    runner.on("restore", () => this.restored.push(runner.frame));
    runner.on("divergence", (divergence) => this.divergences.push(divergence));
    runner.on("error", (error) => this.errors.push(error));
    const timer = setInterval(() => runner.update(performance.now()), 8);
    t.after(() => clearInterval(timer));
  }

  static async watching(t: Scope, at: Servers, room: string, rules?: Rules): Promise<Member> {
    const watcher = new Member(t, await signIn(t, at, "Watcher"), rules);
    await watcher.client.call("room.join", { room, watch: true });
    return watcher;
  }
}

/** Starts a match with one player for each of `rules`, in that order of seats. */
export async function startLockstep<const All extends Rules[]>(t: Scope, at: Servers, rules: All, options = {}) {
  const players: Member[] = [];
  let room = "";
  for (const own of rules) {
    const client = await signIn(t, at, `Player ${players.length}`);
    players.push(new Member(t, client, own));
    const kind = { game: "lockstep", options: { ...OPTIONS, ...options, seats: rules.length } };
    ({ room } = await (room ? client.call("room.join", { room }) : client.call("room.create", kind)));
  }
  for (const { client } of players) await client.call("room.ready", {});
  return { room, players: players as { [Seat in keyof All]: Member } };
}

/** Waits until all have run `count` frames more than the furthest of them has now. */
export async function advance(members: readonly Member[], count: number): Promise<void> {
  const goal = Math.max(...members.map(({ runner }) => runner.frame)) + count;
  await until(() => members.every(({ runner }) => runner.frame >= goal));
}

/** Has the first member finish the match, and gives the room's result once all show it. */
export async function finish(members: readonly Member[], winners: number[]) {
  assert.ok(members[0]?.runner.send({ winners }));
  await until(() => members.every(({ client, runner }) => client.room?.phase === "over" && runner.result));
  return members[0]?.client.room?.result;
}

/** Checks that the members had the same state at each frame, and that no frame was ever pushed in two forms. */
export function assertAgree(members: readonly Member[]): void {
  const hashes = new Map(members.flatMap((member) => [...member.hashes]));
  const frames = new Map(members.flatMap(({ pushed }) => pushed.map((frame) => [frame[0], frame])));
  for (const member of members) {
    assert.ok(member.hashes.size > 0);
    for (const [frame, hash] of member.hashes) assert.equal(hash, hashes.get(frame), `the state at frame ${frame}`);
    for (const frame of member.pushed) assert.deepEqual(frame, frames.get(frame[0]));
    assert.deepEqual([member.errors, member.refusals], [[], []]);
  }
}
