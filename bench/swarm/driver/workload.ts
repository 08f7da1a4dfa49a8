// The real-time workload: rooms tick on one core, and their players only read.
export const ROOMS = 6;
export const TICKS_A_SECOND = 30;

export interface Workload {
  game: "swarm" | "own_hp" | "fog" | "sparse";
  units: number;
  /** In each room. */
  players: number;
}

export const SWARM: Workload = { game: "swarm", units: 200, players: 8 };
export const SPARSE: Workload = { game: "sparse", units: 2000, players: 8 };

export interface Unit {
  x: number;
  y: number;
  hp?: number | null;
}

/** A seated player, who counts what arrives without decoding it, so that one core can keep up with all players. */
export interface Player {
  ticks(): number;
  /** With the protocol's framing, and without TCP's. */
  bytes(): number;
  /** Decodes the game as a real client does, and gives the units after each of several ticks in a row. */
  watch(ticks: number): Promise<Unit[][]>;
  close(): void;
}
