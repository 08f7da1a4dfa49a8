import type { Bar, Panel } from "../../driver/chart.js";
import { DISTURBING_CORES } from "../../driver/report.js";
import { saveSection } from "../../driver/saved-chart.js";
import { colyseus, colyseusName, floor, parlor, type Server } from "../../driver/servers.js";
import { measure, onEach } from "./measure.js";
import { POINTS, type Point } from "./points.js";
import { reportPoint } from "./report.js";

const OVER_TCP = parlor("Parlor, TCP");
const OVER_WEBSOCKET = parlor("Parlor, WebSocket", { websocket: true });

/** Runs every point on every server, for the chart. Without a Node to run it on, Colyseus is marked as not run. */
export async function compareAll(runs: number, colyseusNode: string | undefined): Promise<void> {
  const peer = colyseusNode ? colyseus(colyseusNode, "relay.js") : undefined;
  const servers = [floor, OVER_TCP, OVER_WEBSOCKET, ...(peer ? [peer] : [])];
  const colourOf = (server: Server) => (server === floor ? "floor" : server === peer ? "peer" : "parlor");

  const panels: Panel[] = [];
  let disturbed = false;
  for (const point of POINTS) {
    const results = await reportPoint(point, servers, runs);
    disturbed ||= results.some(({ figures }) => figures.other_cpu >= DISTURBING_CORES);
    const bars = results.map(({ server, figures }): Bar => {
      const value = point.headline.of(figures);
      return { name: server.name, colour: colourOf(server), value, label: point.headline.format(value) };
    });
    panels.push({
      title: `${point.headline.name} (${point.name})`,
      note: `${point.summary}; ${point.better} is better`,
      bars: peer ? bars : [...bars, { name: colyseusName(), colour: "peer", label: "not run" }],
    });
  }

  await saveSection(
    "relay",
    { runs, disturbed },
    {
      title: "Relaying",
      notes: [
        "Each 32-byte message goes to a room of four. The floor has no sessions, limits or timeouts. Memory leaves out the kernel's.",
      ],
      panels,
    },
  );
}

/** Prints Parlor's figures and the floor's, as a line of JSON. */
export async function compareWithFloor(point: Point, websocket: boolean, runs: number): Promise<void> {
  const servers = [websocket ? OVER_WEBSOCKET : OVER_TCP, floor];
  const [ours, floors] = await measure(point.name, onEach(servers, point.load), runs);
  console.log(JSON.stringify({ parlor: ours?.figures, floor: floors?.figures }));
}
