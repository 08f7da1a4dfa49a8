// How the client asks for a form of patches, and what it does with each.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { type ClientOptions, Predictor, Track } from "../src/index.js";
import { scriptedClient, WELCOME } from "./scripted-client.js";

const POINT = { kind: "record", fields: [{ name: "x", type: { kind: "int32" } }] };
const ROOM = { room: "den", seat: 0, phase: "playing", match: 1, tick_rate: 20, tick: 0, view: { x: 0 } };
const TYPED_ROOM = { ...ROOM, types: { view: POINT, entity: POINT } };

type Point = { x: number };

const bytes = (...list: number[]) => Uint8Array.from(list);
const RISE = bytes(1, 2);
const entityEnters = (id: number, x: number) => [4 * id + 1, 2 * x];
const entityRises = (id: number) => [4 * id + 2, ...RISE];

function inRoom(t: TestContext, patches?: ClientOptions["patches"], room: object = TYPED_ROOM) {
  const scripted = scriptedClient(t, undefined, { patches });
  const { client, socket } = scripted;
  const push = (topic: string, data: unknown) => socket().receive([2, 0, topic, data]);
  socket().fire("open");
  socket().receive([0, WELCOME]);
  push("view", room);
  const events: unknown[] = [];
  for (const name of ["enter", "update", "leave"] as const) {
    client.entities.on(name, (data) => events.push([name, data]));
  }
  return { ...scripted, push, events };
}

for (const [patches, asked] of [
  [undefined, { patches: "compact" }],
  ["in-place", { patches: "compact" }],
  ["plain", {}],
] as const) {
  test(`the hello for the option ${patches} is right, and a plain answer is read`, (t) => {
    const { client, socket, push } = inRoom(t, patches, ROOM);
    assert.deepEqual(socket().sent, [[0, { protocol: 1, ...asked }]]);
    push("tick", [1, { x: [5] }, 0, 0, [7, [{ x: 1 }]]]);
    assert.deepEqual(client.room, { ...ROOM, tick: 1, view: { x: 5 } });
    assert.deepEqual([...client.entities.all], [[7, { x: 1 }]]);
  });
}

test("an unknown option is refused", (t) => {
  assert.throws(() => scriptedClient(t, undefined, { patches: "small" as "plain" }), /compact, in-place, plain/);
});

test("compact ticks leave earlier rooms and entities as they were, and list the entities as plain patches", (t) => {
  const { client, push, events } = inRoom(t);
  const track = new Track<Point>((from, to, part) => ({ x: from.x + (to.x - from.x) * part }));
  const lists: unknown[] = [];
  client.on("tick", ({ room, entities }) => {
    track.add(room.tick, room.view as Point);
    lists.push(entities);
  });
  const first = client.room;
  push("tick", [1, RISE, 0, 0, bytes(...entityEnters(7, 3))]);
  push("patch", { view: { x: [10] } });
  push("tick", [2, RISE, 0, 0, bytes(...entityRises(7))]);
  push("tick", [3, bytes(), 0, 0, bytes(4 * 7)]);

  assert.deepEqual([first, client.room], [ROOM, { ...ROOM, tick: 3, view: { x: 11 } }]);
  assert.deepEqual(track.at(1.5), { x: 6 });
  assert.deepEqual(lists, [
    [7, [{ x: 3 }]],
    [7, [{ x: 4 }]],
    [7, []],
  ]);
  assert.deepEqual(events, [
    ["enter", { id: 7, entity: { x: 3 } }],
    ["update", { id: 7, entity: { x: 4 }, before: { x: 3 } }],
    ["leave", { id: 7, entity: { x: 4 } }],
  ]);
});

test("in place, the room and an entity stay the same objects, and a predictor that copies is never corrected", (t) => {
  const { client, push, events } = inRoom(t, "in-place");
  const predictor = new Predictor<Point, Point, number>(client, {
    own: (view) => ({ ...view }),
    step: ({ x }, move) => ({ x: x + move }),
    blend: (_, to) => to,
  });
  push("tick", [1, bytes(), 0, 0, bytes(...entityEnters(7, 3))]);
  const [room, view, entity] = [client.room, client.room?.view, client.entities.all.get(7)];
  predictor.step(1, 0);
  predictor.step(1, 0);
  push("tick", [2, RISE, 1, 0, bytes(...entityRises(7))]);

  assert.ok(client.room === room && client.room?.view === view && client.entities.all.get(7) === entity);
  assert.deepEqual(room, { ...ROOM, tick: 2, view: { x: 1 } });
  assert.deepEqual(events.at(-1), ["update", { id: 7, entity: { x: 4 }, before: { x: 4 } }]);
  assert.deepEqual([predictor.state, predictor.corrections], [{ x: 2 }, 0]);
});

test("a malformed tick changes nothing, and is announced to no listener", (t) => {
  const { client, push, events } = inRoom(t);
  push("tick", [1, bytes(), 0, 0, bytes(...entityEnters(7, 3))]);
  client.on("tick", (tick) => events.push(tick));
  push("tick", [2, RISE, 0, 0, bytes(...entityRises(7), ...entityEnters(8, 1), ...entityRises(9))]);
  const message = "the server sent a malformed patch: there is no such entity";
  assert.deepEqual(client.status, { state: "reconnecting", code: "bad_patch", message });
  assert.deepEqual(client.room, { ...ROOM, tick: 1 });
  assert.deepEqual([...client.entities.all], [[7, { x: 3 }]]);
  assert.equal(events.length, 1);
});

test("types hold only until the next whole view", (t) => {
  const { client, push } = inRoom(t);
  push("view", ROOM);
  push("tick", [1, RISE]);
  assert.match(JSON.stringify(client.status), /bad_patch.*no view with types has come/);
});

test("malformed types in a resume keep the client from going online", (t) => {
  const { client, socket } = scriptedClient(t);
  socket().receive([0, { ...WELCOME, room: "den" }]);
  socket().receive([2, 0, "view", { ...ROOM, types: { view: { kind: "list" } } }]);
  assert.match(JSON.stringify(client.status), /reconnecting.*bad_patch.*has one part/);
  assert.equal(client.room, null);
});
