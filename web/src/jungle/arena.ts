// The arena and one archer's step, as in games/jungle/arena.h. tests/vectors/steps.jsonl holds the two together.

import { geometry, type jungle, type Vec } from "@parlor/client";

const { add, direction, length, limit, passes, scale, subtract, within } = geometry;

export const HALF_SIZE: Vec = [12_000, 8000];
export const ARCHER_RADIUS = 450;
export const FULL_STICK = 100;
export const STRIDE = 170;
export const RELOAD_TICKS = 15;
export const ARROW_STRIDE = 700;
export const ARROW_TICKS = 24;

export const OBSTACLES: readonly (readonly [at: Vec, radius: number])[] = [
  [[0, 0], 1300],
  [[-6000, 2200], 900],
  [[6000, -2200], 900],
  [[-5000, -3800], 1100],
  [[5000, 3800], 1100],
  [[-1000, 5200], 800],
  [[1000, -5200], 800],
  [[-9200, 5200], 700],
  [[9200, -5200], 700],
];

export type Archer = jungle.Archer;
export type Arrow = jungle.Arrow;
export type Control = jungle.Control;

export function advance([from, , reload]: Archer, { move, aim, fire }: Control): Archer {
  let at = insideWalls(add(from, scale(limit(move, FULL_STICK), STRIDE, FULL_STICK)));
  for (const [center, radius] of OBSTACLES) {
    const away = subtract(at, center);
    const clearance = radius + ARCHER_RADIUS;
    if (within(at, center, clearance)) at = add(center, scale(away, clearance, Math.max(length(away), 1)));
  }
  return [at, aim, reload > 1 ? reload - 1 : fire ? RELOAD_TICKS : 0];
}

/** Whether its last step loosed an arrow. */
export function hasLoosed([, , reload]: Archer): boolean {
  return reload === RELOAD_TICKS;
}

/** Where its tip is at the end of a tick. */
export function arrowAt([, loosed, from, aim]: Arrow, tick: number): Vec {
  return add(from, scale(direction(aim, ARROW_STRIDE), tick - Number(loosed) + 1));
}

export function isBlocked(from: Vec, to: Vec): boolean {
  return OBSTACLES.some(([center, radius]) => passes(from, to, center, radius));
}

function insideWalls([x, y]: Vec): Vec {
  const clamp = (value: number, wall: number) => Math.max(ARCHER_RADIUS - wall, Math.min(value, wall - ARCHER_RADIUS));
  return [clamp(x, HALF_SIZE[0]), clamp(y, HALF_SIZE[1])];
}
