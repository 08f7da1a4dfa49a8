import type { Client } from "@parlor/client";
import type { Game } from "../game.js";
import { useText } from "../i18n/language.js";
import { GameTile } from "../lobby/game-tile.js";
import type { Entrance } from "../lobby/use-entrance.js";
import { useDescription } from "../use-description.js";
import { whyUnplayable } from "./words.js";

/** The lobby's tile for an author's own game. One that needs a client of its own gets no buttons. */
export function PlainTile({ client, game, entrance }: { client: Client; game: Game; entrance: Entrance }) {
  const obstacle = whyUnplayable(useDescription(client, game.id).value, useText());
  if (!obstacle) return <GameTile client={client} game={game} entrance={entrance} />;
  return (
    <section class="card game-tile bare" aria-label={game.id}>
      <div class="pitch">
        <h2>{game.id}</h2>
        <p class="muted">{obstacle}</p>
      </div>
    </section>
  );
}
