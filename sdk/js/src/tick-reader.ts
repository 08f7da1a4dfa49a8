import { TickDecoder } from "./compact/tick-decoder.js";
import type { EntityTable } from "./entities.js";
import { badPatch } from "./error.js";
import { applyPatch, isRemoval, type Patch, type Removal } from "./patch.js";
import type { RoomView, Tick } from "./protocol.js";

export type ViewPush = RoomView & { readonly types?: unknown };

export type TickPush = [
  tick: number,
  patch: Patch | Uint8Array,
  ack?: number,
  spare?: number,
  entities?: readonly unknown[] | Uint8Array,
];

const NO_CHANGES: readonly unknown[] = Object.freeze([]);

/** Applies `tick` pushes, each in the form that it comes in. Its methods throw `bad_patch`. */
export class TickReader {
  readonly #entities: EntityTable;
  readonly #inPlace: boolean;
  #decoder?: TickDecoder;

  constructor(entities: EntityTable, inPlace: boolean) {
    this.#entities = entities;
    this.#inPlace = inPlace;
  }

  /** Returns the room without its `types`, which hold until the next whole view. */
  takeView({ types, ...room }: ViewPush): RoomView {
    this.#decoder = types === undefined ? undefined : new TickDecoder(types, this.#inPlace);
    return room;
  }

  /** Changes the entities too, and leaves it to the caller to announce that. */
  takeTick(before: RoomView, [tick, patch, ack = 0, spare = 0, changes = NO_CHANGES]: TickPush): Tick {
    const isCompact = patch instanceof Uint8Array;
    const view = isCompact ? this.#compact.patchView(before.view, patch) : applyPatch(before.view, patch);
    this.#patchEntities(changes);
    if (this.#inPlace) return { room: Object.assign(before, { tick, view }), ack, spare, entities: NO_CHANGES };
    const entities = changes instanceof Uint8Array ? this.#entities.plainChanges() : changes;
    return { room: { ...before, tick, view }, ack, spare, entities };
  }

  get #compact(): TickDecoder {
    if (!this.#decoder) throw badPatch("it is compact, and no view with types has come");
    return this.#decoder;
  }

  #patchEntities(changes: readonly unknown[] | Uint8Array): void {
    try {
      if (changes instanceof Uint8Array) {
        this.#compact.patchEntities(this.#entities, changes);
        return;
      }
      for (let i = 0; i < changes.length; i += 2) {
        const [id, patch] = [changes[i] as number, changes[i + 1] as Patch | Removal];
        if (isRemoval(patch)) this.#entities.delete(id);
        else this.#entities.set(id, applyPatch(this.#entities.get(id), patch));
      }
    } catch (error) {
      this.#entities.undo();
      throw error;
    }
  }
}
