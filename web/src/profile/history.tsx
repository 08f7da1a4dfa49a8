import type { Client, MatchSummary } from "@parlor/client";
import { useCallback } from "preact/hooks";
import { useText } from "../i18n/language.js";
import { outcomeFor } from "../room/outcome.js";
import { named } from "../room/players.js";
import { Link } from "../ui/link.js";
import { Placeholder, useLoading } from "../ui/loading.js";
import { Names } from "../ui/name.js";
import { PagedHeading, useTrail } from "../ui/pager.js";
import { describeMatch } from "./describe-match.js";

const PAGE_SIZE = 6;

export function MatchHistory({ client, player }: { client: Client; player: string }) {
  const text = useText().profile;
  const trail = useTrail();
  const { after } = trail;
  const loading = useLoading(
    useCallback(() => client.call("player.history", { player, after, limit: PAGE_SIZE }), [client, player, after]),
  );
  const page = loading.value;
  return (
    <section class="listing">
      <PagedHeading title={text.history} trail={trail} next={page?.next} />
      {!page && <Placeholder loading={loading} />}
      {page?.matches.length === 0 && <p class="empty">{text.noMatches}</p>}
      <ul>
        {page?.matches.map((match) => (
          <Entry key={match.match} match={match} player={player} />
        ))}
      </ul>
    </section>
  );
}

function Entry({ match, player }: { match: MatchSummary; player: string }) {
  const text = useText();
  const seat = match.players.findIndex((each) => each.player === player);
  const outcome = outcomeFor(seat, match.result);
  const { winners } = match.result;
  const isPartner = (other: number) => winners.length > 0 && winners.includes(other) === winners.includes(seat);
  const others = match.players
    .filter((_, other) => other !== seat && !isPartner(other))
    .map((each) => named(each, text));
  return (
    <li class="card">
      <span class={`outcome ${outcome}`}>{text.profile.outcomes[outcome]}</span>
      <div class="about">
        <strong>
          <Names prefix={text.profile.against} all={others} separator={text.lobby.and} />
        </strong>
        <span class="muted">{describeMatch(match, text)}</span>
      </div>
      {match.replay && (
        <Link to={{ name: "replay", match: match.match }} class="button small">
          {text.replay.title}
        </Link>
      )}
    </li>
  );
}
