// From the server's views to what one frame shows.

import { type Angle, geometry, type jungle, type RoomView, type Vec } from "@parlor/client";
import { ARCHER_RADIUS, type Archer, type Arrow, arrowAt, isBlocked } from "./arena.js";

const { FULL_TURN, passes } = geometry;

export const TICK_RATE = 30;
export const FULL_HIT_POINTS = 200;

/** It has no archers before a match. */
export type JungleView = jungle.View;
export type JungleRoom = RoomView<JungleView>;
export type Moment = Pick<JungleRoom, "tick" | "view">;

export interface FlyingArrow {
  readonly arrow: Arrow;
  readonly tip: Vec;
}

export interface Scene {
  readonly archers: readonly Archer[];
  readonly hitPoints: readonly number[];
  readonly arrows: readonly FlyingArrow[];
  /** The user's arrows that strike in this frame, before the server has said so. */
  readonly hits: readonly FlyingArrow[];
  /** Where the server last had the user, who is drawn ahead of that. */
  readonly confirmed?: Vec;
}

const AT_THE_START: readonly Archer[] = [
  [[-9000, 0], 0, 0],
  [[9000, 0], FULL_TURN / 2, 0],
];

/** In such a match the clients have a map of their own, and arrows pass the obstacles of this one. */
export function isReported({ options }: Pick<RoomView, "options">): boolean {
  return options.reported === true;
}

export function sceneOf({ tick, view }: Moment, room: JungleRoom): Scene {
  const arrows = (room.phase === "playing" ? view.arrows : [])
    .map((arrow) => ({ arrow, tip: arrowAt(arrow, tick) }))
    .filter(
      ({ arrow: [, loosed, from], tip }) => tick > Number(loosed) - 1 && (isReported(room) || !isBlocked(from, tip)),
    );
  const archers = view.archers.length > 0 ? view.archers : AT_THE_START;
  return { archers, hitPoints: view.hit_points, arrows, hits: [] };
}

export function blendArchers([from, fromAim]: Archer, [to, toAim, reload]: Archer, part: number): Archer {
  const turn: Angle = ((toAim - fromAim + 1.5 * FULL_TURN) % FULL_TURN) - FULL_TURN / 2;
  return [[between(from[0], to[0], part), between(from[1], to[1], part)], fromAim + turn * part, reload];
}

export function blendMoments(from: Moment, to: Moment, part: number): Moment {
  const tick = between(from.tick, to.tick, part);
  const archers = to.view.archers.map((archer, seat) => blendArchers(from.view.archers[seat] ?? archer, archer, part));
  // An arrow that is gone by the next view flies on until it meets its target. In a replay that is several ticks.
  const lastStrides = from.view.arrows.filter((arrow) => {
    const [target] = archers[1 - arrow[0]] ?? [];
    if (!target || to.view.arrows.some((other) => isSameArrow(arrow, other))) return false;
    return !passes(arrowAt(arrow, from.tick), arrowAt(arrow, tick), target, ARCHER_RADIUS);
  });
  return { tick, view: { ...from.view, archers, arrows: [...lastStrides, ...to.view.arrows] } };
}

export function isSameArrow([seat, loosed]: Arrow, [otherSeat, otherLoosed]: Arrow): boolean {
  return seat === otherSeat && loosed === otherLoosed;
}

function between(from: number, to: number, part: number): number {
  return from + (to - from) * part;
}
