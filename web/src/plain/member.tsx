import { type Client, type RoomView, teamOf } from "@parlor/client";
import { useLayoutEffect, useState } from "preact/hooks";
import { useText } from "../i18n/language.js";
import { ReadyButton } from "../room/controls.js";
import { hasFreeSeat } from "../room/seating.js";
import { TurnClock } from "../room/turn-clock.js";
import { useRequest } from "../ui/notices.js";
import { WalletLine } from "../wallet/balances.js";
import { MAX_PLAYERS } from "./cast.js";
import { Desk } from "./desk.js";
import { Standings } from "./standings.js";
import { plainCommentary } from "./view.js";
import { plainWords } from "./words.js";

interface Props {
  client: Client;
  onAddPlayer(seat: number): Promise<void>;
}

/** One client of the playground. One that has left stays on show, with what `on_exit` paid it. */
export function Member({ client, onAddPlayer }: Props) {
  const text = useText();
  const [room, setRoom] = useState<RoomView | null>(client.room);
  const [online, setOnline] = useState(true);
  useLayoutEffect(() => client.on("room", setRoom), [client]);
  useLayoutEffect(() => client.on("status", ({ state }) => setOnline(state === "online")), [client]);
  const name = client.identity?.name;
  const { headline, detail } = room ? plainCommentary(room, text) : { headline: text.room.noLongerIn, detail: "" };
  const team = room && teamOf(room, room.seat);
  return (
    <section class="card stack" aria-label={name}>
      <header>
        <div class="about">
          <h2>{name}</h2>
          <span class="muted">
            {[team !== null && text.room.team(team), headline, detail].filter(Boolean).join(" · ")}
          </span>
        </div>
        {room && room.seat !== null && <TurnClock table={{ client, room, online }} seat={room.seat} />}
      </header>
      {room && <Actions client={client} room={room} online={online} onAddPlayer={onAddPlayer} />}
      <WalletLine client={client} />
      {room?.seat === null && <Standings room={room} />}
      {room && <Desk client={client} room={room} />}
    </section>
  );
}

function Actions({ client, room, online, onAddPlayer }: Props & { room: RoomView; online: boolean }) {
  const text = useText();
  const words = plainWords(text);
  const request = useRequest();
  if (room.seat === null) {
    const seat = room.seats.indexOf(null);
    if (!hasFreeSeat(room) || seat >= MAX_PLAYERS) return null;
    return (
      <div class="buttons">
        <button type="button" onClick={() => request(() => onAddPlayer(seat))}>
          {words.addPlayer}
        </button>
      </div>
    );
  }
  return (
    <div class="buttons">
      <ReadyButton table={{ client, room, online, ended: null }} />
      {room.seats[room.seat]?.autoplay && (
        <button type="button" onClick={() => request(() => client.call("room.autoplay", { on: false }))}>
          {words.takeBack}
        </button>
      )}
      <button type="button" onClick={() => request(() => client.call("room.leave", {}))}>
        {text.room.leave}
      </button>
    </div>
  );
}
