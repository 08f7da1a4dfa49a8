import { arpg } from "@parlor/client";

export const ARPG = arpg.name;
export const TICK_RATE = 20;
export const SIGHT = 1200;
export const MAX_STACKS = 12;

export type Character = arpg.Character;
export type Entity = arpg.Entity;
export type Item = arpg.Item;
export type Kill = arpg.Kill;
export type Skill = arpg.Skill;
export type Tables = arpg.Tables;
export type TileMap = arpg.Map;

/** An entity, with its parts named. */
export type Body = ReturnType<typeof bodyOf>;

export function bodyOf([kind, name, at, life, maxLife, level, deed, guest]: Entity) {
  return { kind, name, at, life, maxLife, level, deed, guest };
}

/** A skill, an item or a kind of monster. */
export interface Row {
  id: string;
  name: string;
}

export function find<Found extends Row>(rows: readonly Found[], id: string | null): Found | undefined {
  return rows.find((row) => row.id === id);
}
