import { execFileSync } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { withFolder } from "../../driver/processes.js";
import { colyseus, PARLOR, parlor, type Server } from "../../driver/servers.js";
import { SWARM, type Workload } from "./workload.js";

const GAMES = "bench/swarm/games";
const CSHARP_GAMES = "bench/swarm/csharp";
const SWARM_SERVER = resolve(process.env.SWARM_SERVER ?? "build/release/bench/swarm_server");

/** A game on a server. */
export interface Case {
  /** Its name for --cases. */
  key: string;
  server: Server;
  workload: Workload;
  /** Its runtime compiles hot code while it runs, so it needs longer to warm up. */
  hasJit?: boolean;
}

export function inLua(workload: Workload, key = "lua", name = "Parlor, Lua"): Case {
  const isResized = workload.game === "swarm" && (workload.units !== SWARM.units || workload.players !== SWARM.players);
  return { key, workload, server: isResized ? withResizedSwarm(name, workload) : parlor(name, { games: GAMES }) };
}

export function inCpp(workload: Workload): Case {
  return { key: "cpp", workload, server: parlor("Parlor, C++", { program: SWARM_SERVER }) };
}

/** It serves what `parlor build` writes. */
export function inCSharp(workload: Workload, key = "csharp", name = "Parlor, C#"): Case {
  const server: Server = {
    name,
    run: (use) =>
      withFolder((games) => {
        execFileSync(PARLOR, ["build", join(CSHARP_GAMES, workload.game), "--out", games]);
        return parlor(name, { games }).run(use);
      }),
  };
  return { key, workload, server, hasJit: true };
}

export function onColyseus(workload: Workload, node: string): Case {
  return { key: "colyseus", workload, server: colyseus(node, "swarm.js"), hasJit: true };
}

/** The swarm in Lua has no options, so this serves a copy of it with other numbers. */
function withResizedSwarm(name: string, { units, players }: Workload): Server {
  return {
    name,
    run: (use) =>
      withFolder(async (games) => {
        const script = (await readFile(join(GAMES, "swarm", "game.lua"), "utf8"))
          .replace(`seats = ${SWARM.players}`, `seats = ${players}`)
          .replace(`for i = 1, ${SWARM.units}`, `for i = 1, ${units}`);
        await mkdir(join(games, "swarm"));
        await writeFile(join(games, "swarm", "game.lua"), script);
        return parlor(name, { games }).run(use);
      }),
  };
}
