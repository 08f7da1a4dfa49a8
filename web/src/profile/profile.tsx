import type { Client, GameRecord } from "@parlor/client";
import { useCallback } from "preact/hooks";
import type { Account } from "../account/account.js";
import { Settings } from "../account/settings.js";
import { gameName } from "../games.js";
import { useText } from "../i18n/language.js";
import { Avatar } from "../ui/avatar.js";
import { Placeholder, useLoading } from "../ui/loading.js";
import { markedName, Name } from "../ui/name.js";
import { useTitle } from "../ui/use-title.js";
import { WalletSection } from "../wallet/ledger.js";
import { MatchHistory } from "./history.js";

export function ProfilePage({ client, account, player }: { client: Client; account: Account; player: string }) {
  const text = useText();
  const loading = useLoading(useCallback(() => client.call("player.profile", { player }), [client, player]));
  // The server does not keep the name of a guest who has no token.
  const profile = loading.value && { ...loading.value, name: loading.value.name ?? "" };
  useTitle(profile ? markedName(profile, text) : text.profile.title);
  if (!profile) {
    return (
      <main class="message">
        <Placeholder loading={loading} />
      </main>
    );
  }

  const isOwn = client.identity?.player === player;
  return (
    <main class="profile">
      <div class="record">
        <div class="who">
          <Avatar name={profile.name} guest={profile.guest} />
          <div>
            <h1>
              <Name who={profile} />
            </h1>
            <p class="muted">{profile.guest ? text.profile.guest : text.profile.member}</p>
          </div>
        </div>
        {isOwn && <WalletSection client={client} />}
        {profile.games.map((counts) => (
          <Counts key={counts.game} {...counts} />
        ))}
        <MatchHistory client={client} player={player} />
      </div>
      {isOwn && <Settings account={account} />}
    </main>
  );
}

function Counts({ game, played, won, rating }: GameRecord) {
  const text = useText();
  const name = gameName(game, text);
  const figures = [
    [text.profile.played, played],
    [text.profile.won, won],
    [text.profile.winRate, `${Math.round((100 * won) / played)}%`],
    [text.profile.rating, rating ?? "–"],
  ];
  return (
    <section class="card counts" aria-label={name}>
      <h2>{name}</h2>
      <dl>
        {figures.map(([label, figure]) => (
          <div key={label}>
            <dt class="muted">{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
