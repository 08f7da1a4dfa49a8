import type { Client, Leaderboard } from "@parlor/client";
import { useCallback, useState } from "preact/hooks";
import { goTo } from "../address.js";
import { GAMES, gameName } from "../games.js";
import { useText } from "../i18n/language.js";
import { Placeholder, useLoading } from "../ui/loading.js";
import { Name } from "../ui/name.js";
import { Segments } from "../ui/segments.js";
import { Signed } from "../ui/signed.js";
import { useTitle } from "../ui/use-title.js";

const RANGES = ["top", "around"] as const;
const LIMITS = { top: 20, around: 11 };

export function LeaderboardPage({ client, game }: { client: Client; game: string }) {
  const text = useText();
  const { leaderboard } = text;
  const [range, setRange] = useState<(typeof RANGES)[number]>("top");
  const loading = useLoading(
    useCallback(() => client.call(`leaderboard.${range}`, { game, limit: LIMITS[range] }), [client, game, range]),
  );
  const unranked = ["no_such_player", "unauthenticated"].includes(loading.refusal?.code ?? "");
  useTitle(leaderboard.title);

  const content = () => {
    if (unranked) return <p class="empty">{leaderboard.unranked}</p>;
    if (!loading.value) return <Placeholder loading={loading} />;
    if (loading.value.entries.length === 0) return <p class="empty">{leaderboard.empty}</p>;
    return <Ranks board={loading.value} me={client.identity?.player} />;
  };

  return (
    <main class="leaderboard stack">
      <h1>{leaderboard.title}</h1>
      <div class="filters">
        <Segments
          label={text.lobby.game}
          choices={[...new Set([...GAMES.map(({ id }) => id), game])]}
          chosen={game}
          nameOf={(id) => gameName(id, text)}
          onChoose={(id) => goTo({ name: "leaderboard", game: id }, "replaceState")}
        />
        <Segments
          label={leaderboard.show}
          choices={RANGES}
          chosen={range}
          nameOf={(each) => leaderboard.ranges[each]}
          onChoose={setRange}
        />
      </div>
      {content()}
      <p class="muted">{leaderboard.method}</p>
    </main>
  );
}

function Ranks({ board, me }: { board: Leaderboard; me?: string }) {
  const text = useText();
  const { columns } = text.leaderboard;
  return (
    <table class="card ranks">
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {board.entries.map(({ rank, player, name, rating, change, guest }) => (
          <tr key={player} aria-current={player === me}>
            <td>
              <span class="rank" data-rank={rank}>
                {rank}
              </span>
            </td>
            <td>
              <Name who={{ name, guest }} to={{ name: "profile", player }} />
            </td>
            <td>{rating}</td>
            <td>
              <Signed value={change} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
