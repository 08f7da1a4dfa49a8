// Written by `parlor codegen --lang typescript`. Change the game, and run that again.

export const name = "jungle";

export type Vec = readonly [x: number, y: number];

export type Arrow = readonly [seat: number, loosed: number | bigint, from: Vec, aim: number];

export type Archer = readonly [at: Vec, aim: number, reload: number];

export type View = {
  readonly countdown: number;
  readonly ends_at: number | bigint;
  readonly hit_points: readonly number[];
  readonly arrows: readonly Arrow[];
  readonly archers: readonly Archer[];
};

export type Attack = {
  readonly do: "attack";
  readonly damage: number;
};

export type Control = {
  readonly move: Vec;
  readonly aim: number;
  readonly fire: boolean;
  readonly at?: Vec | null;
};

export type Options = {
  readonly reported?: boolean;
};

export type Command = Attack;
