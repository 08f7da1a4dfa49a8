import type { Client } from "@parlor/client";
import { useState } from "preact/hooks";
import type { Account } from "../account/account.js";
import { ContinueButtons } from "../account/continue-buttons.js";
import { invitedRoom, showInAddressBar } from "../address.js";
import { WorldTile } from "../arpg/tile.js";
import type { Door } from "../entry/use-door.js";
import { GAMES, useOwnGames } from "../games.js";
import { useText } from "../i18n/language.js";
import { PlainTile } from "../plain/tile.js";
import { Tick } from "../ui/tick.js";
import { useTitle } from "../ui/use-title.js";
import { WalletLine } from "../wallet/balances.js";
import { InvitationForm, JoinForm, NameField } from "./forms.js";
import { GameTile } from "./game-tile.js";
import { RoomList } from "./room-list.js";
import { useEntrance } from "./use-entrance.js";
import type { Queue } from "./use-queue.js";

interface Props {
  client: Client;
  account: Account;
  queue: Queue;
  door: Door;
  online: boolean;
}

export function Lobby({ client, account, queue, door, online }: Props) {
  const text = useText().lobby;
  const entrance = useEntrance(client, account, door);
  const [invitation, setInvitation] = useState(invitedRoom);
  const ownGames = useOwnGames(client);
  useTitle(text.title);

  const decline = () => {
    showInAddressBar(null);
    setInvitation(null);
  };

  return (
    <main>
      {invitation === null ? (
        <fieldset class="lobby" disabled={!online}>
          <div class="welcome">
            <h1>{text.headline}</h1>
            <ContinueButtons account={account} />
            <NameField entrance={entrance} />
          </div>
          <WalletLine client={client} linked />
          {ownGames.length > 0 && (
            <div class="game-tiles">
              {ownGames.map((game) => (
                <PlainTile key={game.id} client={client} game={game} entrance={entrance} />
              ))}
            </div>
          )}
          <div class="game-tiles">
            {GAMES.map((game) => (
              <GameTile key={game.id} client={client} game={game} entrance={entrance} />
            ))}
            <WorldTile />
          </div>
          <div class="extras">
            <Tick label={text.allowBots} checked={queue.allowsBots} onChange={queue.allowBots} />
            <JoinForm entrance={entrance} />
          </div>
          <RoomList client={client} entrance={entrance} />
        </fieldset>
      ) : (
        <fieldset class="card stack invitation" disabled={!online}>
          <InvitationForm room={invitation} entrance={entrance} onDecline={decline}>
            <ContinueButtons account={account} />
          </InvitationForm>
        </fieldset>
      )}
    </main>
  );
}
