import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { SERVER_CORE, withFolder, withProgram } from "./processes.js";

export const PARLOR = resolve(process.env.PARLOR ?? "build/release/parlor");
export const COLYSEUS = "bench/colyseus";

/** A running server, as the generator is told of it. */
export interface Target {
  protocol: "floor" | "parlor" | "parlor_websocket" | "colyseus";
  tls: boolean;
  port: number;
  /** Where Parlor takes WebSockets, whichever protocol is measured. */
  httpPort?: number;
  pid: number | number[];
  rooms?: string[];
}

export interface Server {
  name: string;
  /** Starts a new one, which lasts as long as `use` takes. */
  run<T>(use: (target: Target) => Promise<T>): Promise<T>;
}

export interface Credentials {
  certificate: string;
  key: string;
}

export interface ParlorOptions {
  websocket?: boolean;
  loops?: number;
  tls?: Credentials;
  /** The clients ping, so the server keeps its default timeout. */
  pinged?: boolean;
  /** A folder of games. */
  games?: string;
  /** An author's server, to run in place of Parlor's own. */
  program?: string;
}

export function parlor(name: string, options: ParlorOptions = {}): Server {
  const { websocket, loops = 1, tls, pinged, games, program = PARLOR } = options;
  const settings = [
    ...(pinged ? [] : ["session.timeout_ms=600000"]),
    ...(tls ? [`tls.certificate=${tls.certificate}`, `tls.key=${tls.key}`] : []),
  ];
  const flags = [
    ...["--threads", `${loops}`, "--any-ports", "--unthrottled", "127.0.0.0/8"],
    ...(games ? ["--games", games] : []),
    ...settings.flatMap((setting) => ["--set", setting]),
  ];
  const protocol = websocket ? "parlor_websocket" : "parlor";
  return {
    name,
    run: (use) =>
      withFolder((folder) => {
        const readyFile = join(folder, "ready.json");
        const command = [program, "serve", "--data", folder, "--ready-file", readyFile, ...flags];
        return withProgram(SERVER_CORE, command, "ignore", async ({ pid, until }) => {
          const ready = await until(() => (existsSync(readyFile) ? readFileSync(readyFile, "utf8") : undefined));
          const { ports } = JSON.parse(ready);
          return use({
            protocol,
            tls: tls !== undefined,
            port: websocket ? ports.http : ports.tcp,
            httpPort: ports.http,
            pid,
          });
        });
      }),
  };
}

export const floor = printingItsPort("Floor: bare epoll", "floor", ["build/release/bench/relay_floor"]);

export function colyseus(node: string, script: "relay.js" | "swarm.js"): Server {
  return printingItsPort(colyseusName(), "colyseus", [node, join(COLYSEUS, script)]);
}

export function colyseusName(): string {
  const { dependencies } = JSON.parse(readFileSync(join(COLYSEUS, "package.json"), "utf8"));
  return `Colyseus ${dependencies["@colyseus/core"]}`;
}

function printingItsPort(name: string, protocol: Target["protocol"], command: string[]): Server {
  return {
    name,
    run: (use) =>
      withProgram(SERVER_CORE, command, "pipe", async ({ pid, output, until }) => {
        const port = await until(() => output().match(/^(\d+)\n/m)?.[1]);
        return use({ protocol, tls: false, port: Number(port), pid });
      }),
  };
}
