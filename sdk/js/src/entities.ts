import { Emitter } from "./emitter.js";

export interface EntityEvents<Entity> {
  enter: { id: number; entity: Entity };
  /** With `patches: "in-place"`, `before` may be the same object as `entity`. */
  update: { id: number; entity: Entity; before: Entity };
  /** With what was last known of it. */
  leave: { id: number; entity: Entity };
}

/** What a client sees of a world. `Entity` is what the game shows of each thing. */
export interface Entities<Entity = unknown> {
  /** By id. */
  readonly all: ReadonlyMap<number, Entity>;
  /** Adds a listener, and returns the function that removes it. */
  on<Name extends keyof EntityEvents<Entity>>(
    name: Name,
    listener: (data: EntityEvents<Entity>[Name]) => void,
  ): () => void;
}

/** What a patch needs of the entities. */
export interface EntityStore {
  has(id: number): boolean;
  get(id: number): unknown;
  set(id: number, entity: unknown): void;
  delete(id: number): void;
}

/** Holds back the events of a tick until `announce`, so that a listener who looks up another entity finds it current. */
export class EntityTable implements Entities, EntityStore {
  readonly #events = new Emitter<EntityEvents<unknown>>();
  readonly #all = new Map<number, unknown>();
  /** What each entity that has changed was at the last `announce`. It is undefined for one that has entered. */
  readonly #before = new Map<number, unknown>();

  get all(): ReadonlyMap<number, unknown> {
    return this.#all;
  }

  on<Name extends keyof EntityEvents<unknown>>(
    name: Name,
    listener: (data: EntityEvents<unknown>[Name]) => void,
  ): () => void {
    return this.#events.on(name, listener);
  }

  has(id: number): boolean {
    return this.#all.has(id);
  }

  get(id: number): unknown {
    return this.#all.get(id);
  }

  set(id: number, entity: unknown): void {
    this.#remember(id);
    this.#all.set(id, entity);
  }

  delete(id: number): void {
    this.#remember(id);
    this.#all.delete(id);
  }

  /** The changes that are not yet announced, as a plain `tick` push would list them if it sent each entity whole. */
  plainChanges(): unknown[] {
    const changes = [];
    for (const id of this.#before.keys()) changes.push(id, this.#all.has(id) ? [this.#all.get(id)] : []);
    return changes;
  }

  announce(): void {
    if (this.#before.size === 0) return;
    this.#before.forEach((before, id) => {
      const entity = this.#all.get(id);
      if (entity === undefined) {
        if (before !== undefined) this.#events.emit("leave", { id, entity: before });
      } else if (before === undefined) {
        this.#events.emit("enter", { id, entity });
      } else if (this.#events.has("update")) {
        this.#events.emit("update", { id, entity, before });
      }
    });
    this.#before.clear();
  }

  /** Takes back the changes that are not yet announced, so that each `enter` still gets one `leave`. */
  undo(): void {
    for (const [id, before] of this.#before) {
      if (before === undefined) this.#all.delete(id);
      else this.#all.set(id, before);
    }
    this.#before.clear();
  }

  /** Everything leaves. */
  clear(): void {
    for (const id of this.#all.keys()) this.delete(id);
    this.announce();
  }

  #remember(id: number): void {
    if (!this.#before.has(id)) this.#before.set(id, this.#all.get(id));
  }
}
