// How a game without a screen of its own is shown: its view as data, and a form for each command.

import type { RoomView } from "@parlor/client";
import type { ComponentChildren } from "preact";
import type { Game, ReplayProps } from "../game.js";
import { useText } from "../i18n/language.js";
import { Chat } from "../room/chat.js";
import { roomNews } from "../room/commentary.js";
import { LeaveButton, NewMatchButton, ReadyButton, ReplayLink, SitButton } from "../room/controls.js";
import { NewRating } from "../room/new-rating.js";
import { SeatControl } from "../room/owner-controls.js";
import { RoomDetails } from "../room/room-details.js";
import { SeatCard } from "../room/seat-card.js";
import type { Table } from "../room/table.js";
import { TurnClock } from "../room/turn-clock.js";
import { Link } from "../ui/link.js";
import { useTitle } from "../ui/use-title.js";
import { useDescription } from "../use-description.js";
import { WalletLine } from "../wallet/balances.js";
import { Desk } from "./desk.js";
import { Standings } from "./standings.js";
import { PlainView, plainCommentary } from "./view.js";
import { plainWords } from "./words.js";

/** A drop-in room may have hundreds of seats. */
const EMPTY_SEATS_SHOWN = 8;

export function plainGame(id: string): Game {
  return {
    id,
    about: (text) => ({ name: id, tagline: plainWords(text).tagline }),
    isPlain: true,
    Extra: PlaygroundLink,
    defaultOptions: {},
    describeOptions: () => undefined,
    Screen: PlainScreen,
    ReplayScreen: PlainReplay,
  };
}

function PlaygroundLink({ game }: { game: string }) {
  return (
    <Link to={{ name: "playground", game }} class="button small">
      {plainWords(useText()).playground}
    </Link>
  );
}

function PlainScreen({ table }: { table: Table }) {
  const { client, room } = table;
  const text = useText();
  const { headline, detail } = plainCommentary(room, text);
  const news = roomNews(table, text);
  const hasBot = useDescription(client, room.game).value?.bot ?? false;
  useTitle(headline);
  return (
    <main class="plain">
      <Seats room={room}>
        {(seat) => (
          <>
            <TurnClock table={table} seat={seat} />
            <SeatControl table={table} seat={seat} hasBot={hasBot} />
            <SitButton table={table} seat={seat} />
          </>
        )}
      </Seats>
      <div class="commentary" role="status">
        <h2>{headline}</h2>
        <p class="muted">
          {detail} {news && <span class="news">{news}</span>} <NewRating table={table} />
        </p>
      </div>
      <Standings room={room} />
      <div class="card stack">
        <Desk client={client} room={room} />
      </div>
      <div class="room-panels">
        <div class="buttons">
          <ReadyButton table={table} />
          <NewMatchButton table={table} />
          <ReplayLink table={table} />
          <LeaveButton table={table} />
        </div>
        <WalletLine client={client} linked />
        <Chat table={table} />
        <RoomDetails table={table} rules={room.game} />
      </div>
    </main>
  );
}

function PlainReplay({ room, children }: ReplayProps<unknown>) {
  const { headline, detail } = plainCommentary(room, useText());
  return (
    <main class="plain">
      <Seats room={room} />
      <div class="commentary" role="status">
        <h2>{headline}</h2>
        <p class="muted">{detail}</p>
      </div>
      <Standings room={room} />
      <div class="card">
        <PlainView view={room.view} />
      </div>
      <div class="room-panels">{children}</div>
    </main>
  );
}

function Seats({ room, children }: { room: RoomView; children?(seat: number): ComponentChildren }) {
  const words = plainWords(useText());
  const shown = [...room.seats.keys()].filter((seat) => room.seats[seat] || seat < EMPTY_SEATS_SHOWN);
  return (
    <ul class="seats">
      {shown.map((seat) => (
        <SeatCard
          key={seat}
          room={room}
          seat={seat}
          emblem={null}
          side={words.seat(seat)}
          highlighted={room.result?.winners.includes(seat) ?? false}
        >
          {children?.(seat)}
        </SeatCard>
      ))}
    </ul>
  );
}
