import { useCallback, useContext } from "preact/hooks";
import { gameOf } from "../games.js";
import { isBot } from "../room/players.js";
import { Name } from "../ui/name.js";
import { ApiContext } from "./action.js";
import { Ban, Close, Kick } from "./actions.js";
import type { Sight } from "./api.js";
import { PlayerLink } from "./parts.js";
import { usePoll } from "./use-poll.js";

const REFRESH_MS = 300;

/** A room on its game's own screen, as a watcher would see it. Its members do not see the console. */
export function Watch({ room }: { room: string }) {
  const api = useContext(ApiContext);
  const load = useCallback(() => api.call("watch", { room }), [api, room]);
  const { value: sight, failure } = usePoll(load, REFRESH_MS);
  const isGone = failure?.code === "no_such_room";
  return (
    <>
      <nav class="way-back">
        <a href="#overview">Overview</a>
      </nav>
      {isGone ? <p class="card alone">Room {room} has closed.</p> : sight && <Room room={room} sight={sight} />}
      {failure && !isGone && <p class="banner">Not up to date: {failure.message}.</p>}
    </>
  );
}

function Room({ room, sight }: { room: string; sight: Sight }) {
  const { view } = sight;
  const { ReplayScreen } = gameOf(sight.game);
  if (!view || view.view === null) {
    return (
      <main class="alone">
        <Members room={room} sight={sight} />
      </main>
    );
  }
  return (
    <ReplayScreen room={view} ending={view.view}>
      <Members room={room} sight={sight} />
    </ReplayScreen>
  );
}

function Members({ room, sight: { game, members, chat } }: { room: string; sight: Sight }) {
  return (
    <div class="stack moderation">
      <section class="card stack" aria-label="Members">
        <div class="member">
          <h2 class="about">
            {room} <span class="muted">{game}</span>
          </h2>
          <Close room={room} />
        </div>
        {members.map((who) => (
          <div key={who.player} class="member">
            <span class="about">
              <strong>
                {isBot(who) ? (
                  <Name who={who} />
                ) : (
                  <PlayerLink player={who.player}>
                    <Name who={who} />
                  </PlayerLink>
                )}
              </strong>
              <span class="muted">
                {who.seat === null ? "watching" : `seat ${who.seat}`} · {who.online ? "online" : "dropped"}
              </span>
            </span>
            {!isBot(who) && <Ban who={who} />}
            <Kick who={who} />
          </div>
        ))}
      </section>
      <section class="card" aria-label="Chat">
        <h3 class="label">Chat</h3>
        <ul class="said">
          {chat.length === 0 && <li class="muted">Nothing has been said lately.</li>}
          {[...chat].reverse().map((line, index) => (
            <li key={chat.length - index}>
              <strong>
                <Name who={line} />
              </strong>{" "}
              <bdi>{line.text}</bdi>
            </li>
          ))}
        </ul>
      </section>
    </div>
  );
}
