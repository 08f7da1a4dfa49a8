// Written by `parlor codegen --lang typescript`. Change the game, and run that again.

export const name = "arpg";

export type Vec = readonly [x: number, y: number];

export type Stack = readonly [item: string, count: number];

export type Character = {
  readonly at: Vec;
  readonly life: number;
  readonly mana: number;
  readonly revives_in: number;
  readonly cooldowns: readonly number[];
  readonly level: number;
  readonly experience: number;
  readonly gold: number;
  readonly bag: readonly Stack[];
  readonly weapon: string | null;
  readonly armor: string | null;
  readonly looted: number | bigint;
};

export type Walk = {
  readonly do: "walk";
  readonly to: Vec;
};

export type Cast = {
  readonly do: "cast";
  readonly skill: string;
  readonly target?: number | bigint | null;
};

export type Buy = {
  readonly do: "buy";
  readonly item: string;
  readonly count: number;
};

export type Sell = {
  readonly do: "sell";
  readonly item: string;
  readonly count: number;
};

export type Equip = {
  readonly do: "equip";
  readonly item: string;
};

export type Control = {
  readonly move: Vec;
};

export const EntityKind = ["hero", "monster", "projectile"] as const;
export type EntityKind = (typeof EntityKind)[number];

export type Deed = readonly [tick: number | bigint, skill: string, target: number | bigint];

export type Entity = readonly [kind: EntityKind, name: string, at: Vec, life: number, max_life: number, level: number, deed: Deed | null, guest: boolean];

export type Kill = {
  readonly monster: string;
  readonly experience: number;
  readonly gold: number;
  readonly item: string | null;
};

export type TablesQuery = { readonly [key: string]: never };

export type World = {
  readonly seats: number;
  readonly gold: number;
  readonly weapon: string | null;
};

export type Map = {
  readonly rows: readonly string[];
};

export type Level = {
  readonly level: number;
  readonly experience: number;
  readonly life: number;
  readonly mana: number;
  readonly power: number;
};

export const Effect = ["strike", "projectile", "area", "heal"] as const;
export type Effect = (typeof Effect)[number];

export type Skill = {
  readonly id: string;
  readonly name: string;
  readonly effect: Effect;
  readonly power: number;
  readonly range: number;
  readonly radius: number;
  readonly mana: number;
  readonly cooldown: number;
};

export const ItemKind = ["weapon", "armor", "trophy"] as const;
export type ItemKind = (typeof ItemKind)[number];

export type Item = {
  readonly id: string;
  readonly name: string;
  readonly kind: ItemKind;
  readonly power: number;
  readonly price: number;
  readonly resale: number;
  readonly for_sale: boolean;
};

export type Species = {
  readonly id: string;
  readonly name: string;
  readonly mark: string;
  readonly life: number;
  readonly damage: number;
  readonly cooldown: number;
  readonly speed: number;
  readonly notice: number;
  readonly respawn: number;
  readonly experience: number;
  readonly gold: number;
  readonly drop: string | null;
  readonly drop_percent: number;
};

export type Tables = {
  readonly world: World;
  readonly map: Map;
  readonly levels: readonly Level[];
  readonly skills: readonly Skill[];
  readonly items: readonly Item[];
  readonly monsters: readonly Species[];
};

export type Options = { readonly [key: string]: never };

export type Creation = { readonly [key: string]: never };

export type View = Character;

export type Command = Walk | Cast | Buy | Sell | Equip;

export type Event = { readonly name: "kill"; readonly data: Kill };

export type Routes = {
  "arpg.tables": { args: TablesQuery; result: Tables };
};
