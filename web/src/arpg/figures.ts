import { type Client, type Entities, geometry, Track, type Vec } from "@parlor/client";
import { type Body, bodyOf, type Character, type Entity, find, SIGHT, type Tables } from "./view.js";

/** Further than anything moves between two updates, so it was put there. */
const LEAP = 400;
const EFFECT_TICKS = 30;

/** An entity as it is drawn. The ticks are those at which something last happened to it. */
export interface Figure {
  readonly id: number;
  readonly track: Track<Vec>;
  readonly entered: number;
  body: Body;
  updated: number;
  hurt: number;
  struck: number;
  /** 1 for the right, -1 for the left. */
  facing: number;
}

/** Something that passes, and that only the page knows of. */
export type Effect = { tick: number; at: Vec } & (
  | { kind: "hurt" | "heal"; amount: number; hero: boolean }
  | { kind: "strike"; from: Vec }
  | { kind: "area"; radius: number }
  | { kind: "burst" | "death" | "level" }
);

export function glide(from: Vec, to: Vec, part: number): Vec {
  if (!geometry.within(from, to, LEAP)) return from;
  return [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part];
}

/** Turns the changes of entities into figures that move smoothly, and into effects. */
export class Figures {
  readonly all = new Map<number, Figure>();
  effects: Effect[] = [];
  readonly #client: Client;
  readonly #tables: Tables;
  readonly #listeners: (() => void)[];
  /** Where each monster last died. */
  readonly #fallen = new Map<number, Vec>();

  constructor(client: Client, tables: Tables) {
    this.#client = client;
    this.#tables = tables;
    const entities = client.entities as Entities<Entity>;
    this.#listeners = [
      entities.on("enter", ({ id, entity }) => this.#enter(id, bodyOf(entity))),
      entities.on("update", ({ id, entity }) => this.#update(id, bodyOf(entity))),
      entities.on("leave", ({ id, entity }) => this.#leave(id, bodyOf(entity))),
      client.on("tick", ({ room }) => {
        this.effects = this.effects.filter(({ tick }) => room.tick - tick < EFFECT_TICKS);
      }),
      // Everything has just left, and nothing died of it.
      client.on("view", () => {
        this.effects = [];
      }),
    ];
    for (const [id, entity] of entities.all) this.#enter(id, bodyOf(entity));
  }

  ofKind(kind: Body["kind"]): Figure[] {
    return [...this.all.values()].filter(({ body }) => body.kind === kind);
  }

  close(): void {
    for (const remove of this.#listeners) remove();
  }

  get #tick(): number {
    return this.#client.room?.tick ?? 0;
  }

  #enter(id: number, body: Body): void {
    const [tick, never] = [this.#tick, Number.NEGATIVE_INFINITY];
    const track = new Track(glide);
    track.add(tick, body.at);
    this.all.set(id, { id, track, entered: tick, body, updated: tick, hurt: never, struck: never, facing: 1 });
  }

  #update(id: number, body: Body): void {
    const figure = this.all.get(id);
    if (!figure) return;
    const [tick, before, { at }] = [this.#tick, figure.body, body];
    // It has stood still since its last update, and must not be drawn as having crept here all that time.
    if (figure.updated < tick - 1) figure.track.add(tick - 1, before.at);
    figure.track.add(tick, at);
    figure.body = body;
    figure.updated = tick;
    figure.facing = Math.sign(at[0] - before.at[0]) || figure.facing;

    const [amount, hero] = [Math.abs(body.life - before.life), body.kind === "hero"];
    if (body.life < before.life) {
      figure.hurt = tick;
      this.effects.push({ kind: "hurt", tick, at, amount, hero });
    }
    if (body.level > before.level) this.effects.push({ kind: "level", tick, at });
    if (body.deed?.[0] !== before.deed?.[0]) this.#showDeed(figure);
  }

  #showDeed(figure: Figure): void {
    const { deed, at: from } = figure.body;
    if (!deed) return;
    const [tick, skill] = [this.#tick, find(this.#tables.skills, deed[1])];
    const target = Number(deed[2]);
    // A target that died of it has left already.
    const at = this.all.get(target)?.body.at ?? this.#fallen.get(target) ?? from;
    figure.struck = tick;
    figure.facing = Math.sign(at[0] - from[0]) || figure.facing;
    if (skill?.effect === "strike") this.effects.push({ kind: "strike", tick, at, from });
    if (skill?.effect === "area") this.effects.push({ kind: "area", tick, at, radius: skill.radius });
    if (skill?.effect === "heal") this.effects.push({ kind: "heal", tick, at, amount: skill.power, hero: true });
  }

  #leave(id: number, { kind, at }: Body): void {
    this.all.delete(id);
    const own = this.#client.room?.view as Character | undefined;
    // Whatever merely goes out of sight does so well beyond it.
    if (!own || kind === "hero" || !geometry.within(own.at, at, SIGHT)) return;
    if (kind === "monster") this.#fallen.set(id, at);
    this.effects.push({ kind: kind === "monster" ? "death" : "burst", tick: this.#tick, at });
  }
}
