import type { Client } from "@parlor/client";
import type { Game } from "../game.js";
import { useText } from "../i18n/language.js";
import { GameTile } from "../lobby/game-tile.js";
import type { Entrance } from "../lobby/use-entrance.js";
import { useDescription } from "../use-description.js";
import { plainWords } from "./words.js";

/** The lobby's tile for an author's own game. A world gets no buttons, because each of them would be refused. */
export function PlainTile({ client, game, entrance }: { client: Client; game: Game; entrance: Entrance }) {
  const words = plainWords(useText());
  const description = useDescription(client, game.id).value;
  if (!description?.world) return <GameTile client={client} game={game} entrance={entrance} />;
  return (
    <section class="card game-tile bare" aria-label={game.id}>
      <div class="pitch">
        <h2>{game.id}</h2>
        <p class="muted">{words.world}</p>
      </div>
    </section>
  );
}
