// A room that fails, closes or falls behind costs little, so a measurement counts only if it passes these checks.
import { isDeepStrictEqual } from "node:util";
import { median } from "../../statistics.js";
import { TICKS_A_SECOND, type Unit, type Workload } from "./workload.js";

const RATE_TOLERANCE = 0.05;
const SIDE = 10_000;

/** Takes the number of ticks that each player got. A measurement's ends may cut one off. */
export function checkRate(ticks: number[], seconds: number): void {
  const due = seconds * TICKS_A_SECOND;
  const wrong = ticks.find((count) => Math.abs(count - due) > 1 + due * RATE_TOLERANCE);
  check(wrong === undefined, `a player got ${wrong} ticks where ${Math.round(due)} were due`);
}

/** Takes what one player saw after each of several ticks in a row. */
export function checkGame({ game, units, players }: Workload, views: Unit[][]): void {
  for (const view of views) {
    const hasRightSize = game === "fog" ? view.length > 0 && view.length < units / 2 : view.length === units;
    check(hasRightSize, `a player saw ${view.length} of ${units} units`);
    check(view.every(isOnField), "a player saw a unit outside the field");
    const withHp = view.filter(({ hp }) => hp === 100).length;
    check(withHp === (game === "own_hp" ? units / players : view.length), `a player saw the hp of ${withHp} units`);
  }
  // It is a median because Colyseus has one timer for ticks and one for patches, so a rare patch holds two ticks.
  const moved = median(views.slice(1).map((view, index) => shareMoved(views[index] ?? [], view)));
  check(moved === (game === "sparse" ? 1 / 20 : 1), `${moved * 100}% of the units moved in a tick`);
}

function isOnField({ x, y }: Unit): boolean {
  return [x, y].every((value) => Number.isInteger(value) && value >= 0 && value < SIDE);
}

function shareMoved(before: Unit[], after: Unit[]): number {
  return after.filter((unit, index) => !isDeepStrictEqual(unit, before[index])).length / after.length;
}

function check(condition: boolean, fault: string): void {
  if (!condition) throw new Error(`the measurement is not valid: ${fault}`);
}
