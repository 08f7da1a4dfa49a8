// The relay on Colyseus.
import { Room } from "@colyseus/core";
import { serve } from "./serve.js";

class Relay extends Room {
  maxClients = 4;
  // There is no state to patch, but null would start a 60 Hz timer in each room.
  patchRate = 1000;

  onCreate() {
    this.onMessageBytes(1, (_client, bytes) => this.broadcastBytes(1, bytes, {}));
  }
}

await serve({ relay: Relay });
