// What a tick of the swarm costs the TypeScript client, from the frame's bytes to the new room, in each form.

import { decodeFrames, encodeFrame } from "../sdk/js/src/codec.js";
import { EntityTable } from "../sdk/js/src/entities.js";
import { type TickPush, TickReader, type ViewPush } from "../sdk/js/src/tick-reader.js";
import { median } from "./statistics.js";

const UNITS = 200;
const LONGEST_RUN = 127;
const ROUNDS = 15;
const TICKS_IN_ROUND = 300;

const recordOf = (fields: object) => ({
  kind: "record",
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});
const INT = { kind: "int32" };
const TYPES = { view: recordOf({ units: { kind: "list", parts: [recordOf({ x: INT, y: INT, hp: INT })] } }) };

const units = Array.from({ length: UNITS }, (_, index) => ({ x: 300 + 47 * index, y: 9900 - 43 * index, hp: 100 }));

const plain = { units: [UNITS, units.flatMap(({ x, y }, index) => [index, { x: [x + 7], y: [y - 9] }])] };
const runOf = (count: number) => [count, 0, ...Array(count).fill([0b11, 14, 17]).flat()];
const compact = Uint8Array.from([
  1,
  0x80 | (UNITS % 0x80),
  UNITS >> 7,
  0,
  ...runOf(LONGEST_RUN),
  ...runOf(UNITS - LONGEST_RUN),
  0,
]);

function formOf(name: string, patch: unknown, inPlace: boolean) {
  const frame = encodeFrame([2, 0, "tick", [1, patch, 0, 0]]).buffer;
  const reader = new TickReader(new EntityTable(), inPlace);
  let room = reader.takeView({ tick: 0, view: { units: structuredClone(units) }, types: TYPES } as ViewPush);
  const tick = () => {
    const [[, , , push]] = decodeFrames(frame) as [[number, number, string, TickPush]];
    room = reader.takeTick(room, push).room;
  };
  return { name, bytes: frame.byteLength, tick, microseconds: [] as number[] };
}

const baseline = formOf("plain", plain, false);
const forms = [baseline, formOf("compact", compact, false), formOf("in-place", compact, true)];

// The forms take turns, so that a busy machine slows them all alike.
for (let round = 0; round < ROUNDS; ++round) {
  for (const { tick, microseconds } of forms) {
    const start = performance.now();
    for (let count = 0; count < TICKS_IN_ROUND; ++count) tick();
    microseconds.push(((performance.now() - start) * 1000) / TICKS_IN_ROUND);
  }
}

for (const { name, bytes, microseconds } of forms) {
  const ratio = median(baseline.microseconds) / median(microseconds);
  console.log(
    `${name}: ${bytes} bytes, ${median(microseconds).toFixed(1)} µs, ${ratio.toFixed(1)} times as fast as plain`,
  );
}
