// The games swarm and sparse of bench/swarm/games, on Colyseus.
import { Room } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { serve } from "./serve.js";

const TICK_MS = 1000 / 30;
const TICKS_A_MOVE = 20;

Encoder.BUFFER_SIZE = 64 * 1024;
const Unit = schema({ x: t.uint16(), y: t.uint16(), hp: t.uint8() }, "Unit");
const State = schema({ units: t.array(Unit) }, "State");

const upTo = (most) => 1 + Math.floor(Math.random() * most);

function advance({ shown, dx, dy }) {
  shown.x = (shown.x + dx) % 10000;
  shown.y = (shown.y + dy) % 10000;
}

class Swarm extends Room {
  patchRate = TICK_MS;

  onCreate({ units, players }) {
    this.maxClients = players;
    this.units = Array.from({ length: units }, () => ({ shown: new Unit(), dx: upTo(20), dy: upTo(20) }));
    const state = new State();
    for (const { shown } of this.units) state.units.push(shown.assign({ x: upTo(9999), y: upTo(9999), hp: 100 }));
    this.state = state;
    this.setSimulationInterval(() => this.tick(), TICK_MS);
  }

  tick() {
    for (const unit of this.units) advance(unit);
  }
}

class Sparse extends Swarm {
  ticks = 0;

  tick() {
    this.ticks++;
    for (let i = this.ticks % TICKS_A_MOVE; i < this.units.length; i += TICKS_A_MOVE) advance(this.units[i]);
  }
}

await serve({ swarm: Swarm, sparse: Sparse }, { pingInterval: 0 });
