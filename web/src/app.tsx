import type { Client } from "@parlor/client";
import { useLayoutEffect } from "preact/hooks";
import { SignIn } from "./account/sign-in.js";
import { HOME, showInAddressBar, usePage } from "./address.js";
import { HeroesPage } from "./arpg/heroes.js";
import { EntryDialog } from "./entry/entry-dialog.js";
import { useDoor } from "./entry/use-door.js";
import { useText } from "./i18n/language.js";
import { LeaderboardPage } from "./leaderboard/leaderboard.js";
import { Lobby } from "./lobby/lobby.js";
import { useQueue } from "./lobby/use-queue.js";
import { Waiting } from "./lobby/waiting.js";
import { PlaygroundPage } from "./plain/playground.js";
import { ProfilePage } from "./profile/profile.js";
import { ReplayPage } from "./replay/replay.js";
import { MissedResult } from "./room/missed-result.js";
import { Room } from "./room/room.js";
import { Announcement } from "./ui/announcement.js";
import { Header } from "./ui/header.js";
import { Link } from "./ui/link.js";
import { LinkBanner } from "./ui/link-banner.js";
import { OutdatedPage } from "./ui/outdated.js";
import { useAccount, useStatus, useVisit } from "./use-client.js";

export function App({ client }: { client: Client }) {
  const { pages } = useText();
  const page = usePage();
  const status = useStatus(client);
  const account = useAccount(client);
  const [visit, dismiss] = useVisit(client);
  const online = status.state === "online";
  const queue = useQueue(client, online);
  const door = useDoor(client, queue);
  const { asking } = door;
  const { identity, room } = client;

  useLayoutEffect(() => {
    if (page === HOME && room) showInAddressBar(room.room);
  }, [page, room]);

  const content = () => {
    if (status.state === "closed" && status.code === "outdated") return <OutdatedPage message={status.message} />;
    if (page.name === "replay") return <ReplayPage key={page.match} client={client} match={page.match} />;
    if (page.name === "profile") {
      return <ProfilePage key={page.player} client={client} account={account} player={page.player} />;
    }
    if (page.name === "leaderboard") return <LeaderboardPage client={client} game={page.game} />;
    if (page.name === "playground") return <PlaygroundPage key={page.game} client={client} game={page.game} />;
    if (page === HOME && visit)
      return <Room key={visit.room.room} table={{ client, online, ...visit, dismiss, door }} />;
    // Until then, a page that has just loaded knows neither who its user is nor whether they are in a room.
    if (status.state === "connecting" || account.restoring) return null;
    if (page === HOME) return <Lobby client={client} account={account} queue={queue} door={door} online={online} />;
    if (page.name === "heroes") return <HeroesPage client={client} account={account} online={online} />;
    return <SignIn key={page.name} account={account} identity={identity} registering={page.name === "register"} />;
  };

  return (
    <>
      <Header status={status} identity={identity} />
      <Announcement client={client} />
      <LinkBanner status={status} account={account} />
      <MissedResult client={client} />
      {page !== HOME && (
        <nav class="way-back">
          <Link to={HOME}>{room ? pages.toRoom(room.room) : pages.toLobby}</Link>
        </nav>
      )}
      {content()}
      {asking && <EntryDialog key={asking} {...asking} onClose={() => door.close(asking)} />}
      {queue.wanted && <Waiting queue={queue} game={queue.wanted.game} online={online} />}
    </>
  );
}
