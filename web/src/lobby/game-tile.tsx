import type { Client } from "@parlor/client";
import { useState } from "preact/hooks";
import type { Game } from "../game.js";
import { useText } from "../i18n/language.js";
import { Link } from "../ui/link.js";
import { NewRoom } from "./new-room.js";
import type { Entrance } from "./use-entrance.js";

export function GameTile({ client, game, entrance }: { client: Client; game: Game; entrance: Entrance }) {
  const text = useText();
  const [creating, setCreating] = useState(false);
  const { name, tagline } = game.about(text);
  return (
    <section class={game.Showpiece ? "card game-tile" : "card game-tile bare"} aria-label={name}>
      {game.Showpiece && (
        <div class="showpiece" aria-hidden="true">
          <game.Showpiece />
        </div>
      )}
      <div class="pitch">
        <h2>{name}</h2>
        <p class="muted">{tagline}</p>
      </div>
      <button type="button" class="primary play" onClick={() => entrance.play(game.id)}>
        {text.lobby.play}
      </button>
      <div class="buttons">
        <button type="button" class="small" onClick={() => setCreating(true)}>
          {text.lobby.create}
        </button>
        <Link to={{ name: "leaderboard", game: game.id }} class="button small">
          {text.leaderboard.title}
        </Link>
        {game.Extra && <game.Extra game={game.id} />}
      </div>
      {creating && <NewRoom client={client} game={game} entrance={entrance} onClose={() => setCreating(false)} />}
    </section>
  );
}
