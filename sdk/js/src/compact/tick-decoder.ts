import type { EntityStore } from "../entities.js";
import { badPatch } from "../error.js";
import { isMap } from "../plain-map.js";
import { Action, type Decoder, decoderFor } from "./decoder.js";
import { Reader } from "./reader.js";
import { readType } from "./types.js";

const ID_LIMIT = 2 ** 32;

/** Reads the compact ticks that follow one whole view. It throws `bad_patch`, and no other error. */
export class TickDecoder {
  readonly #view: Decoder;
  readonly #entity?: Decoder;

  /** @param types What that view had under this key. */
  constructor(types: unknown, inPlace: boolean) {
    if (!isMap(types)) throw badPatch("its types must be a map");
    this.#view = decoderFor(readType(types.view), inPlace);
    if (types.entity !== undefined) this.#entity = decoderFor(readType(types.entity), inPlace);
  }

  /** Returns the game's view after the patch. */
  patchView(before: unknown, patch: Uint8Array): unknown {
    if (patch.length === 0) return before;
    const reader = new Reader(patch);
    const after = this.#view.change(reader, before);
    reader.expectEnd();
    return after;
  }

  patchEntities(entities: EntityStore, patch: Uint8Array): void {
    if (!this.#entity) throw badPatch("it has entities, and the view had no type for them");
    for (const reader = new Reader(patch); reader.left > 0; ) {
      const head = reader.varint();
      const id = Math.floor(head / 4);
      const action = head % 4;
      if (id >= ID_LIMIT || action > Action.change) throw badPatch("an entity's id or action is out of range");
      if (action !== Action.replace && !entities.has(id)) throw badPatch("there is no such entity");

      if (action === Action.remove) entities.delete(id);
      else if (action === Action.replace) entities.set(id, this.#entity.whole(reader));
      else entities.set(id, this.#entity.change(reader, entities.get(id)));
    }
  }
}
