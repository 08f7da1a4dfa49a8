import { type RoomView, teamOf } from "@parlor/client";
import type { ComponentChildren } from "preact";
import { useText } from "../i18n/language.js";
import { GuestMark } from "../ui/name.js";
import { namedInSeat } from "./players.js";
import { sitsOut } from "./seating.js";

interface LabelProps {
  room: RoomView;
  seat: number;
  /** The game's word for this seat's side. */
  side?: string;
}

interface CardProps extends LabelProps {
  /** The game's picture for this seat's side. */
  emblem: ComponentChildren;
  /** Whether the seat is to move, or has won. */
  highlighted: boolean;
  children: ComponentChildren;
}

export function SeatCard({ emblem, highlighted, children, ...label }: CardProps) {
  const team = teamOf(label.room, label.seat);
  return (
    <li class={highlighted ? "card seat highlighted" : "card seat"} data-team={team} style={{ "--team": team }}>
      {emblem}
      <SeatLabel {...label} />
      {children}
    </li>
  );
}

/** Who sits in a seat, and how they are. */
export function SeatLabel({ room, seat, side }: LabelProps) {
  const text = useText();
  const player = room.seats[seat];
  const { name } = namedInSeat(room, seat, text);
  const team = teamOf(room, seat);
  return (
    <div class="about">
      {player ? <strong title={name}>{name}</strong> : <em>{name}</em>}
      <span class="tags muted">
        {/* Beside the name, the mark would leave a narrow seat no room for it. */}
        {player?.guest && <GuestMark />}
        {side && <span>{side}</span>}
        {team !== null && <span class="team">{text.room.team(team)}</span>}
        {seat === room.seat && <span>{text.room.you}</span>}
        {player?.bot && <span>{text.room.botLevels[player.bot - 1]}</span>}
        {player?.ready && !player.bot && room.phase !== "playing" && <span class="good">{text.room.isReady}</span>}
        {room.phase === "playing" && sitsOut(room, seat) && <span class="news">{text.room.sittingOut}</span>}
        {player?.autoplay && <span class="news">{text.room.onAutoplay}</span>}
        {player && !player.online && <span class="bad">{text.room.dropped}</span>}
      </span>
    </div>
  );
}
