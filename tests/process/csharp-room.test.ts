// What rules in C# can do in a room, and what their failures do to it.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "@parlor/client";
import { record, signIn } from "../e2e/support/clients.js";
import { REPOSITORY } from "../e2e/support/process.js";
import { until } from "../e2e/support/until.js";
import { startPair, csharpTest as test } from "./support/csharp.js";
import { Deployment, outputOf, serve } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";

const fixture = (game: string) => join(REPOSITORY, "tests/fixtures/csharp", game);
const viewOf = (client: Client) => client.room?.view as { heard: string[]; count: number; data: number; x: number };

test("rules in C# use each part of their room, through a crash and in a replay", async (t) => {
  const flags = ["--data", scratchFolder(t), "--games", fixture("probe")];
  const deployment = await Deployment.of(t, ...flags);
  const [ada, lin] = await startPair(t, deployment, "probe", { options: { most_seats: 3 } });
  const told = [record(ada, "event"), record(lin, "event")];
  for (const command of ["ask", "count", "tell", "ring"]) await ada.act({ do: command });
  await until(() => viewOf(ada).heard.includes("timer 2"));
  assert.deepEqual(viewOf(ada).heard, ["Ada joined", "Lin joined", "3 seats, first 0, empty True", "timer 2"]);
  assert.deepEqual(
    told.map((events) => events.map(({ data }) => data)),
    [
      [{ whom: "one" }, { whom: "all" }],
      [{ whom: "others" }, { whom: "all" }],
    ],
  );
  await deployment.server.prints(/"asked\\x0aby 0"/);

  // A clean stop takes a snapshot, from which the two fields must come back as one object.
  for (const signal of ["SIGKILL", "SIGTERM"] as const) {
    await deployment.restart(signal);
    await ada.act({ do: "count" });
    assert.doesNotMatch(deployment.server.stdout, /asked/, "a restore writes nothing to the log again");
  }
  assert.deepEqual([viewOf(ada).count, viewOf(ada).data, viewOf(lin).data], [3, 30, 0]);

  await ada.act({ do: "win" });
  assert.deepEqual(ada.room?.result, { winners: [0], reason: "won", scores: [3, -3, 0] });
  await outputOf(t, "replay", String(ada.room?.match_id), ...flags);

  const [winner] = await startPair(t, deployment, "probe", { turn_ms: 100 });
  assert.equal((await until(() => winner.room?.result)).reason, "clock of 1");
});

test("a failure in C# refuses that one command, and the log has its line", async (t) => {
  const server = await serve(t, "--games", fixture("probe"));
  const [ada, lin] = await startPair(t, server, "probe");
  const faults = "exception loop recursion allocation seat events log draws message size cycle property ratio";
  // They take turns, since a player is throttled after ten failures.
  for (const [turn, by] of faults.split(" ").entries()) {
    await assert.rejects((turn % 2 === 0 ? ada : lin).act({ do: "fail", by }), { code: "game_error" });
  }
  await server.prints(/InvalidOperationException: planted.*Probe\.FailBy in Probe\.cs:line \d+.*Probe\.Apply/);
  await server.prints(/there is no seat 9.*Probe\.cs:line \d+/);
  await server.prints(/takes the whole above 16 MiB/);
  await server.prints(/Ratio is not a finite number\\x0a {2}at Probe\.FailBy/);
  assert.ok(server.stdout.split('"again"').length <= 1001);
  await ada.act({ do: "count" });
  assert.deepEqual(viewOf(ada), { heard: ["Ada joined", "Lin joined"], count: 1, data: 10 });

  for (const command of [{ do: "fail" }, { do: "fail", by: "luck" }, { do: "fail", by: 1 }, { do: "dance" }]) {
    await assert.rejects(ada.act(command), { code: "bad_argument" });
  }
  const other = await signIn(t, server, "Kim");
  await assert.rejects(other.call("room.create", { game: "probe", options: { most_seats: 9 } }), {
    code: "bad_argument",
    message: /most_seats.*2 to 4/,
  });
  assert.equal(await server.end("SIGTERM"), 0);
});

test("a world in C# shows those nearby, and keeps its characters through a crash", async (t) => {
  const deployment = await Deployment.of(t, "--data", scratchFolder(t), "--games", fixture("meadow"));
  const enter = async (name: string, options: { x?: number }) => {
    const client = await signIn(t, deployment, name);
    await client.call("character.create", { game: "meadow", name, options });
    await client.call("world.enter", { game: "meadow", character: name });
    return client;
  };
  await assert.rejects(enter("Kim", { x: -1 }), { message: /start in the meadow/ });
  const [ada] = [await enter("Ada", {}), await enter("Lin", { x: 20 })];
  const seen = () => [...ada.entities.all.values()].map((entity) => (entity as { name: string }).name).sort();
  await until(() => seen().length > 0);
  assert.deepEqual([seen(), viewOf(ada).x], [["Ada"], 3]);

  await deployment.restart("SIGKILL");
  const stop = ada.on("tick", ({ room }) => ada.control({ x: 1 }, room.tick));
  await until(() => seen().includes("Lin")).finally(stop);
  await ada.call("room.leave", {});
  const storedX = async () => {
    const { characters } = await ada.call("character.list", { game: "meadow" });
    return characters.map(({ character }) => (character as { x: number }).x)[0];
  };
  await until(async () => Number(await storedX()) >= 10);
  assert.match(await outputOf(t, "test", fixture("meadow"), "--playouts", "3"), /meadow passes/);
});

test("a world in C# whose state does not fit a new version stays on its own", async (t) => {
  const folder = join(scratchFolder(t), "meadow");
  cpSync(fixture("meadow"), folder, { recursive: true });
  const deployment = await Deployment.of(t, "--data", scratchFolder(t), "--games", folder);
  const ada = await signIn(t, deployment, "Ada");
  await ada.call("character.create", { game: "meadow", name: "Ada", options: { x: 7 } });
  await ada.call("world.enter", { game: "meadow", character: "Ada" });

  const file = join(folder, "Meadow.cs");
  writeFileSync(file, readFileSync(file, "utf8").replaceAll("Walkers", "People"));
  await deployment.restart("SIGTERM");
  await deployment.server.prints(/stays on its version.*has the field [Ww]alkers/);
  assert.deepEqual((await ada.call("room.view", {})).view, { x: 7 });
});
