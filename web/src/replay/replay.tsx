import type { Client, MatchSummary, ReplayFrame, RoomView } from "@parlor/client";
import { useCallback, useState } from "preact/hooks";
import { addressOf } from "../address.js";
import { gameOf } from "../games.js";
import { useText } from "../i18n/language.js";
import { describeMatch } from "../profile/describe-match.js";
import { isBot, named } from "../room/players.js";
import { LinkField } from "../ui/link-field.js";
import { Placeholder, useLoading } from "../ui/loading.js";
import { Name } from "../ui/name.js";
import { useTitle } from "../ui/use-title.js";
import { Playback } from "./playback.js";

export function ReplayPage({ client, match }: { client: Client; match: string }) {
  const text = useText();
  const loading = useLoading(useCallback(() => loadWhole(client, match), [client, match]));
  const [step, setStep] = useState(0);
  useTitle(text.replay.title);
  if (!loading.value) {
    return (
      <main class="message">
        <Placeholder loading={loading} />
      </main>
    );
  }

  const { summary, frames, teams } = loading.value;
  const game = gameOf(summary.game);
  const frame = frames[step];
  if (!frame) {
    return (
      <main class="message">
        <p class="empty">{text.replay.notRecorded}</p>
      </main>
    );
  }
  return (
    <game.ReplayScreen room={asWatched(summary, teams, frame)} ending={frames.at(-1)?.view}>
      <Playback frames={frames} step={step} onStep={setStep} />
      <MatchDetails summary={summary} />
    </game.ReplayScreen>
  );
}

/** The slider needs to know where the match ends. */
async function loadWhole(client: Client, match: string) {
  const replay = await client.replay(match);
  const frames: ReplayFrame[] = [];
  for await (const frame of replay) frames.push(frame);
  // A replay outlives its game, and is then shown without teams.
  const description = await client.call("game.describe", { game: replay.summary.game }).catch(() => null);
  return { summary: replay.summary, frames, teams: description?.teams ?? 0 };
}

/** Dresses a frame as a room, so that a game draws it with the parts that draw a live match. */
function asWatched({ room, game, options, players, match }: MatchSummary, teams: number, frame: ReplayFrame): RoomView {
  const seats = players.map((who) =>
    who.player === "" ? null : { ...who, ready: false, online: true, bot: null, autoplay: false },
  );
  return {
    ...frame,
    room,
    game,
    options,
    seats,
    seat: null,
    watchers: [],
    start: "ready",
    turn_ms: 0,
    tick_rate: 0,
    listed: true,
    locked: false,
    min_seats: seats.length,
    teams,
    late_join: false,
    sitting_out: [],
    owner: null,
    rated: false,
    clocks: [],
    sheet: { totals: [], rounds: [] },
    match: 1,
    match_id: match,
    at: "",
  };
}

function MatchDetails({ summary }: { summary: MatchSummary }) {
  const text = useText();
  return (
    <section class="card room-details">
      <div>
        <h1>{text.replay.title}</h1>
        <p class="muted">{describeMatch(summary, text)}</p>
      </div>
      <ul class="chips" aria-label={text.replay.players}>
        {summary.players
          .filter((who) => who.player !== "")
          .map((who) => (
            <li key={who.player}>
              <Name who={named(who, text)} to={isBot(who) ? undefined : { name: "profile", player: who.player }} />
            </li>
          ))}
        {summary.replaced.map((who) => (
          <li key={who.player}>
            <Name who={who} to={{ name: "profile", player: who.player }} />{" "}
            <span class="muted">{text.profile.outcomes.left}</span>
          </li>
        ))}
      </ul>
      <LinkField label={text.replay.link} link={addressOf({ name: "replay", match: summary.match })} />
    </section>
  );
}
