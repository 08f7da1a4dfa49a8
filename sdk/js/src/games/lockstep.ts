// Written by `parlor codegen --lang typescript`. Change the game, and run that again.

export const name = "lockstep";

export type FrameView = {
  readonly seed: number | bigint;
  readonly checksum_interval: number;
  readonly judged: boolean;
  readonly loading: readonly number[];
};

export type Options = {
  readonly tick_rate?: number;
  readonly teams?: number;
  readonly checksum_interval?: number;
  readonly snapshot_interval?: number;
  readonly watch_delay_ms?: number | bigint;
  readonly seats?: number;
  readonly options?: unknown | null;
};

export type View = FrameView;
