// Clients that take each form of patches, side by side in one room.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import type { Client, ClientOptions, Status } from "@parlor/client";
import WebSocket, { WebSocketServer } from "ws";
import { decodeFrames, encodeFrame } from "../../sdk/js/src/codec.js";
import { WELCOME } from "../../sdk/js/test/scripted-client.js";
import { changedExample } from "../process/support/examples.js";
import { connect, record, signIn } from "./support/clients.js";
import { FaultyNetwork } from "./support/faulty-network.js";
import { writeGame } from "./support/own-game.js";
import { type Endpoint, startServer } from "./support/server.js";
import { until } from "./support/until.js";

const TICKS_COMPARED = 30;

const FLOCK = `return {
  seats = 3,
  tick_rate = 60,
  fields = {
    types = { Mood = { "calm", "wild" }, Bird = { x = "float(0.01)", angle = "float", mood = "Mood", name = "string?" } },
    control = { x = "-1..1" },
    view = { birds = "Bird[]", leader = "Bird?", perches = "int?[]", id = "long", day = "bool" },
  },
  setup = function() return { time = 0 } end,
  steer = function() end,
  tick = function(state) state.time = state.time + 1 end,
  view = function(state)
    local time, birds = state.time, {}
    for place = 1, time // 2 % 7 do
      birds[place] = {
        x = 50 * math.sin(time / 9 + place),
        angle = time / 7,
        mood = (time + place) % 4 == 0 and "wild" or "calm",
        name = time % 5 < 2 and "鸟" .. place or nil,
      }
    end
    local id = time % 6 < 3 and math.maxinteger - time or time
    return { birds = birds, leader = birds[2], perches = { time % 3 > 0 and -time, 4 }, id = id, day = time % 2 == 0 }
  end,
}`;

interface Witness {
  client: Client;
  /** What the client held after each tick. */
  seen: Map<number, unknown>;
  /** The form of each `tick` push on its links. */
  forms: Set<string>;
}

/** In the default mode nothing is copied, so the comparison also shows that later ticks left it alone. */
async function witness(
  t: TestContext,
  at: Endpoint,
  patches: ClientOptions["patches"],
  look: (client: Client) => unknown,
) {
  const forms = new Set<string>();
  class TappedSocket extends WebSocket {
    constructor(url: string) {
      super(url);
      this.on("message", (data) => {
        for (const [, , topic, push] of decodeFrames(data as ArrayBuffer) as [number, number, string, unknown[]][]) {
          if (topic === "tick") forms.add(push[1] instanceof Uint8Array ? "compact" : "plain");
        }
      });
    }
  }
  const client = await signIn(t, at, "Guest", { patches, WebSocket: TappedSocket });
  const seen = new Map<number, unknown>();
  client.on("tick", ({ room }) =>
    seen.set(room.tick, patches === "in-place" ? structuredClone(look(client)) : look(client)),
  );
  return { client, seen, forms };
}

/** A plain client, and then the two compact ones, which are behind a network that can be cut. */
async function witnesses(t: TestContext, games: string, look: (client: Client) => unknown) {
  const server = await startServer(t, {}, ["--games", games, "--watch"]);
  const network = await FaultyNetwork.to(t, server);
  const all: [Witness, Witness, Witness] = [
    await witness(t, server, "plain", look),
    await witness(t, network, undefined, look),
    await witness(t, network, "in-place", look),
  ];
  const resume = async () => {
    const views = all.slice(1).map(({ client }) => record(client, "view"));
    network.cut();
    network.restore();
    await until(() => views.every((list) => list.length > 0));
  };
  return { all, resume };
}

async function expectSameTicks(all: [Witness, ...Witness[]]): Promise<void> {
  for (const { seen } of all) seen.clear();
  const common = () => [...all[0].seen.keys()].filter((tick) => all.every(({ seen }) => seen.has(tick)));
  await until(() => common().length >= TICKS_COMPARED);
  for (const tick of common()) {
    for (const { seen } of all) assert.deepEqual(seen.get(tick), all[0].seen.get(tick), `tick ${tick}`);
  }
  assert.notDeepEqual(all[0].seen.get(Math.min(...common())), all[0].seen.get(Math.max(...common())));
  assert.deepEqual(
    all.map(({ forms }) => [...forms]),
    [["plain"], ["compact"], ["compact"]],
  );
}

function edit(games: string, ...replacements: [from: string, to: string][]): void {
  const file = join(games, "game.lua");
  writeFileSync(
    file,
    replacements.reduce((rules, [from, to]) => rules.replace(from, to), readFileSync(file, "utf8")),
  );
}

test("every form gives the same views, across a resume and a reload that changes the fields", async (t) => {
  const games = writeGame(t, "flock", FLOCK);
  const { all, resume } = await witnesses(t, games, (client) => client.room?.view);
  const { room } = await all[0].client.call("room.create", { game: "flock" });
  for (const { client } of all.slice(1)) await client.call("room.join", { room });
  for (const { client } of all) await client.call("room.ready", {});
  await expectSameTicks(all);

  await resume();
  await expectSameTicks(all);

  edit(games, ["float(0.01)", "float(0.5)"], ['day = "bool"', 'age = "int"'], ["day = time % 2 == 0", "age = time"]);
  await until(() => all.every(({ client }) => "age" in Object(client.room?.view)));
  await expectSameTicks(all);
});

test("every form gives the same entities, across a resume and a reload that changes the fields", async (t) => {
  // Everyone sees the 60 trees and the 3 players.
  const games = changedExample(t, "orchard", "game.lua", "sight = 40", "sight = 400");
  const { all, resume } = await witnesses(t, games, (client) => new Map(client.entities.all));
  const seeAll = (field: string) =>
    until(() =>
      all.every(({ client }) => [...client.entities.all.values()].filter((one) => field in Object(one)).length === 63),
    );
  for (const [index, { client }] of all.entries()) {
    const name = `Picker${index}`;
    await client.call("character.create", { game: "orchard", name, options: { hat: "felt" } });
    await client.call("world.enter", { game: "orchard", character: name });
    client.on("tick", ({ room }) => client.control({ x: room.tick % 50 < 30 ? 1 : -1, y: index - 1 }, room.tick));
  }
  await seeAll("x");
  await expectSameTicks(all);

  await resume();
  await seeAll("x");
  await expectSameTicks(all);

  edit(
    games,
    ['entity = { kind = "Kind",', 'entity = { kind = "Kind", age = "int?",'],
    ['kind = "player",', 'kind = "player", age = math.floor(x),'],
  );
  await seeAll("age");
  await expectSameTicks(all);

  await all[0].client.call("room.leave", {});
  await until(() => all.slice(1).every(({ client }) => client.entities.all.size === 62));
});

test("after a malformed patch the client asks for plain ones, and after another it closes", async (t) => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  t.after(() => server.close());
  await once(server, "listening");
  const asked: unknown[] = [];
  server.on("connection", (socket) =>
    socket.once("message", (frame: Buffer) => {
      const [[, { patches }]] = decodeFrames(Uint8Array.from(frame).buffer) as [[number, { patches?: string }]];
      asked.push(patches);
      const types = patches && { view: { kind: "list", parts: [{ kind: "int32" }] } };
      // Each form claims to add 2^28 items.
      const patch = patches ? Buffer.from("80808080018080808001", "hex") : [2 ** 28, []];
      socket.send(encodeFrame([0, { ...WELCOME, room: "den" }]));
      socket.send(encodeFrame([2, 0, "view", { room: "den", tick: 0, view: [], types }]));
      socket.send(encodeFrame([2, 0, "tick", [1, patch]]));
    }),
  );

  const client = connect(t, server.address() as AddressInfo);
  const statuses: Status[] = record(client, "status");
  await assert.rejects(client.call("room.leave", {}), { code: "bad_patch" });
  const refusal = (cause: string) => ({ code: "bad_patch", message: `the server sent a malformed patch: ${cause}` });
  assert.deepEqual(statuses, [
    { state: "online" },
    { state: "reconnecting", ...refusal("a count is above the bytes that are left") },
    { state: "online" },
    { state: "closed", ...refusal("it must fill what it adds to a list") },
  ]);
  assert.deepEqual(asked, ["compact", undefined]);
});
