// Each player steers a brush over a grid, and the first to have 50 cells wins. Every browser runs these rules, so they
// use only whole numbers, and take their chance from the seed.

import type { FrameRules } from "@parlor/client/frames";

export const WIDTH = 24;
export const HEIGHT = 16;
export const GOAL = 50;

const MOVES = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] } as const;
export type Direction = keyof typeof MOVES;

export interface Brush {
  x: number;
  y: number;
  /** Where it was a frame ago, for drawing between frames. */
  from: { x: number; y: number };
  direction: Direction | null;
}

export interface State {
  /** By seat. */
  brushes: Brush[];
  /** Row by row, the seat that painted each cell last. */
  cells: (number | null)[];
}

export const scoresOf = ({ brushes, cells }: State) =>
  brushes.map((_, seat) => cells.filter((owner) => owner === seat).length);

export const rules: FrameRules<State, Direction> = {
  start({ seed }) {
    const row = 2 + (seed % 4);
    const brushAt = (x: number, y: number): Brush => ({ x, y, from: { x, y }, direction: null });
    return {
      brushes: [brushAt(0, row), brushAt(WIDTH - 1, HEIGHT - 1 - row)],
      cells: Array(WIDTH * HEIGHT).fill(null),
    };
  },

  isInput: (data): data is Direction => typeof data === "string" && Object.hasOwn(MOVES, data),

  step(state, { inputs, left }) {
    for (const [seat, brush] of state.brushes.entries()) {
      if (left.includes(seat)) return { winners: [1 - seat], reason: "left" };
      for (const input of inputs) {
        if (input.seat === seat) brush.direction = input.data;
      }
      move(brush);
      state.cells[brush.y * WIDTH + brush.x] = seat;
    }
    const scores = scoresOf(state);
    const winners = [...scores.keys()].filter((seat) => (scores[seat] ?? 0) >= GOAL);
    return winners.length > 0 ? { winners, reason: "painted", scores } : undefined;
  },

  save: (state) => new TextEncoder().encode(JSON.stringify(state)),
  restore: (bytes) => JSON.parse(new TextDecoder().decode(bytes)),
};

function move(brush: Brush): void {
  const [dx, dy] = brush.direction ? MOVES[brush.direction] : [0, 0];
  brush.from = { x: brush.x, y: brush.y };
  brush.x = Math.max(0, Math.min(brush.x + dx, WIDTH - 1));
  brush.y = Math.max(0, Math.min(brush.y + dy, HEIGHT - 1));
}
