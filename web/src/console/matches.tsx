import type { MatchSummary } from "@parlor/client";
import { Fragment } from "preact";
import { useCallback, useContext } from "preact/hooks";
import { Name } from "../ui/name.js";
import { ApiContext } from "./action.js";
import { PlayerLink, Section, Table, Time } from "./parts.js";
import { usePages } from "./use-pages.js";

function resultFor(player: string, { players, quitters, result }: MatchSummary): string {
  const seat = players.findIndex((who) => who.player === player);
  if (seat < 0 || quitters.includes(seat)) return "left";
  if (result.winners.length === 0) return "no winner";
  return result.winners.includes(seat) ? "won" : "lost";
}

export function Matches({ player }: { player: string }) {
  const api = useContext(ApiContext);
  const load = useCallback((after: string | null) => api.call("matches", { player, after, limit: 10 }), [api, player]);
  const { value, failure, pager } = usePages(load);
  return (
    <Section title="Matches">
      <Table headings={["Finished", "Game", "Result", "With", "Match"]} failure={failure}>
        {value?.matches.map((match) => (
          <tr key={match.match}>
            <td>
              <Time at={match.finished_at} />
            </td>
            <td>
              {match.game} {match.rated && <span class="muted">rated</span>}
            </td>
            <td>
              {resultFor(player, match)} <span class="muted">{match.result.reason}</span>
            </td>
            <td>
              {match.players
                .filter((who) => who.player !== "" && who.player !== player)
                .map((who, place) => (
                  <Fragment key={who.player}>
                    {place > 0 && ", "}
                    <PlayerLink player={who.player}>
                      <Name who={who} />
                    </PlayerLink>
                  </Fragment>
                ))}
            </td>
            <td class="id">{match.match}</td>
          </tr>
        ))}
      </Table>
      {pager}
    </Section>
  );
}
