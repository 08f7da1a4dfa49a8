import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { scratchFolder } from "../../process/support/scratch.js";

/** A game for one, whose view shows the last 64-bit integer that it was given. */
export const LEDGER = `return {
  seats = 1,
  fields = {
    commands = { note = { id = "long" } },
    events = { noted = { id = "long" } },
    view = { id = "long" },
  },
  setup = function() return { id = 0 } end,
  check = function() end,
  apply = function(state, seat, command, args)
    state.id = args.id
    room.emit("noted", { id = args.id })
  end,
  view = function(state) return { id = state.id } end,
}`;

/** Returns the folder of a Lua game with these rules. */
export function writeGame(t: TestContext, name: string, rules: string): string {
  const folder = join(scratchFolder(t), name);
  mkdirSync(folder);
  writeFileSync(join(folder, "game.lua"), rules);
  return folder;
}
