import type { Status } from "./api.js";
import { Chart, type Line } from "./chart.js";
import { RoomLink } from "./parts.js";
import { type Durations, playersOn, roomsOn, type Sample, sum } from "./samples.js";

const DOOR_NAMES = new Map([
  ["websocket", "WebSocket"],
  ["tcp", "TCP"],
]);

const count = (value: number) => value.toLocaleString("en");
const digits = (value: number) => value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });
const milliseconds = (value: number) => `${digits(value)} ms`;

function rate(bytes: number): string {
  const thousands = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${digits(bytes / 1000 ** thousands)} ${["B", "kB", "MB", "GB"][thousands]}/s`;
}

function durationLines(of: (sample: Sample) => Durations | null): Line[] {
  return [
    { name: "mean", of: (sample) => of(sample)?.mean },
    { name: "p99", of: (sample) => of(sample)?.p99 },
  ];
}

const CHARTS = [
  { title: "Players", format: count, lines: [{ name: "connected", of: (sample: Sample) => sample.players }] },
  { title: "Rooms", format: count, lines: [{ name: "open", of: (sample: Sample) => sample.rooms }] },
  {
    title: "Traffic",
    format: rate,
    lines: [
      { name: "out", of: (sample: Sample) => sample.sentPerSecond },
      { name: "in", of: (sample: Sample) => sample.receivedPerSecond },
    ],
  },
  { title: "Tick lateness", format: milliseconds, lines: durationLines((sample) => sample.tickLateness) },
  { title: "Commit time", format: milliseconds, lines: durationLines((sample) => sample.commitTime) },
];

export function Overview({ status, samples }: { status: Status; samples: readonly Sample[] }) {
  return (
    <>
      {status.nodes
        .flatMap((node) => node.hogs)
        .map(({ room, game, busy_ms }) => (
          <p key={room} class="card hog">
            Room <RoomLink room={room} /> of {game} hogs its loop: it took {count(busy_ms)} ms of one second.
          </p>
        ))}
      <div class="charts">
        <Frontends status={status} />
        {CHARTS.map((chart) => (
          <Chart key={chart.title} samples={samples} {...chart} />
        ))}
      </div>
      {status.node !== 0 && <Nodes status={status} />}
    </>
  );
}

function Frontends({ status }: { status: Status }) {
  const all = status.nodes.flatMap((node) => node.doors);
  return (
    <section class="card" aria-label="Connections">
      <h2 class="label">Connections</h2>
      <ul class="doors">
        {[...new Set(all.map(({ door }) => door))].map((door) => {
          const links = sum(all, (each) => (each.door === door ? each.links : 0));
          return (
            <li key={door} class={links === 0 ? "idle" : undefined}>
              <strong>{count(links)}</strong> {DOOR_NAMES.get(door) ?? door}
            </li>
          );
        })}
      </ul>
    </section>
  );
}

function Nodes({ status }: { status: Status }) {
  return (
    <section class="card rows" aria-label="Nodes">
      <table>
        <thead>
          <tr>
            {["Node", "State", "Version", "Players", "Rooms"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {status.nodes.map((node) => (
            <tr key={node.node}>
              <td>
                {node.node} on {node.host} {node.node === status.node && <span class="muted">this one</span>}
              </td>
              <td class={node.ready ? "good" : "news"}>{node.ready ? "ready" : "not ready"}</td>
              <td>{node.version}</td>
              <td>{count(playersOn(node))}</td>
              <td>{count(roomsOn(node))}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
