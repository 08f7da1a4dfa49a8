import type { Client, MatchSummary } from "@parlor/client";
import { useCallback } from "preact/hooks";
import { useText } from "../i18n/language.js";
import { named } from "../room/players.js";
import { Link } from "../ui/link.js";
import { Placeholder, useLoading } from "../ui/loading.js";
import { Names } from "../ui/name.js";
import { PagedHeading, useTrail } from "../ui/pager.js";
import { describeMatch } from "./describe-match.js";
import { ownPart } from "./own-part.js";

const PAGE_SIZE = 6;
/** A drop-in match may have had hundreds of players. */
const NAMES_SHOWN = 7;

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
  const { outcome, place, opponents } = ownPart(match, player);
  const shown = opponents.slice(0, NAMES_SHOWN).map((each) => named(each, text));
  return (
    <li class="card">
      <span class={`outcome ${outcome}`}>{place ? text.result.place(place) : text.profile.outcomes[outcome]}</span>
      <div class="about">
        <strong>
          {shown.length === 0 ? (
            text.profile.alone
          ) : (
            <Names prefix={text.profile.against} all={shown} separator={text.lobby.and} />
          )}
          {opponents.length > shown.length && text.profile.andMore(opponents.length - shown.length)}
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
