import { Client, type RoomView } from "@parlor/client";
import { FrameRunner } from "@parlor/client/frames";
import { type Direction, GOAL, HEIGHT, rules, type State, scoresOf, WIDTH } from "./rules.js";

const CELL = 24;
const NAMES = ["Red", "Blue"];
const COLOURS = ["#d1495b", "#2a7fc1"];
const KEYS: Record<string, Direction> = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

const status = document.querySelector("[role=status]") as HTMLElement;
const watchLink = document.querySelector("a") as HTMLAnchorElement;
const again = document.querySelector("button") as HTMLButtonElement;
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
[canvas.width, canvas.height] = [WIDTH * CELL, HEIGHT * CELL];

const client = new Client(`ws://${location.hostname || "127.0.0.1"}:7420/ws`, { storage: sessionStorage });
const runner = new FrameRunner(client, rules);

client.on("newSession", async () => {
  await client.call("auth.guest", {});
  const room = new URLSearchParams(location.search).get("watch");
  if (room) {
    await client.call("room.join", { room, watch: true });
    return;
  }
  const options = { seats: 2, tick_rate: 10 };
  await client.call("room.join_or_create", { game: "lockstep", options, properties: { game: "paint" } });
  await client.call("room.ready", {});
});

again.onclick = () => client.call("room.ready", {});
addEventListener("keydown", ({ key, repeat }) => {
  const direction = KEYS[key];
  if (direction && !repeat) runner.send(direction);
});

requestAnimationFrame(function onFrame(now) {
  runner.update(now);
  if (client.room) show(client.room, runner.state);
  requestAnimationFrame(onFrame);
});

function show(room: RoomView, state: State | null): void {
  const text = state ? describe(room, state) : "Waiting for a second player";
  if (status.textContent !== text) status.textContent = text;
  watchLink.href = `?watch=${room.room}`;
  again.hidden = room.phase === "playing" || room.seat === null || Boolean(room.seats[room.seat]?.ready);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  if (state) draw(state, runner.fraction);
}

function describe({ seat, result }: RoomView, state: State): string {
  const you = seat === null ? "You are watching." : `You are ${NAMES[seat]}.`;
  const scores = scoresOf(state).map((score, seat) => `${NAMES[seat]} ${score}`);
  const winners = result?.winners.map((seat) => NAMES[seat]).join(" and ") || "Nobody";
  return `${you} ${scores.join(", ")}. ${result ? `${winners} won.` : `The first to ${GOAL} wins.`}`;
}

function draw({ cells, brushes }: State, fraction: number): void {
  for (const [index, owner] of cells.entries()) {
    pen.fillStyle = owner === null ? "#eee" : `${COLOURS[owner]}80`;
    pen.fillRect((index % WIDTH) * CELL, Math.floor(index / WIDTH) * CELL, CELL - 1, CELL - 1);
  }
  const between = (from: number, to: number) => (from + (to - from) * fraction + 0.5) * CELL;
  for (const [seat, { from, x, y }] of brushes.entries()) {
    pen.fillStyle = `${COLOURS[seat]}`;
    pen.beginPath();
    pen.arc(between(from.x, x), between(from.y, y), CELL * 0.45, 0, 2 * Math.PI);
    pen.fill();
  }
}
