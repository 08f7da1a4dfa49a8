import { useText } from "../i18n/language.js";
import { ConfirmButton } from "../ui/confirm-button.js";
import { Link } from "../ui/link.js";
import { useRequest } from "../ui/notices.js";
import { canStart, decidesStart, hasFreeSeat, isInMatch, lacksPlayers, outlastsLeavers, sitsOut } from "./seating.js";
import type { Table } from "./table.js";

/** Gets a seated player into the next match, or into the one that has started without them. */
export function ReadyButton({ table }: { table: Pick<Table, "client" | "room" | "online" | "ended"> }) {
  const { client, room, online, ended } = table;
  const text = useText().room;
  const request = useRequest();
  if (ended !== null || room.seat === null) return null;

  const button = (label: string, call: () => Promise<unknown>, { allowed = true, primary = true } = {}) => (
    <button
      type="button"
      class={primary ? "primary" : undefined}
      disabled={!online || !allowed}
      onClick={() => request(call)}
    >
      {label}
    </button>
  );
  const setReady = (ready: boolean) => () => client.call("room.ready", { ready });

  if (room.phase === "playing") {
    return room.late_join && sitsOut(room, room.seat) ? button(text.joinMatch, setReady(true)) : null;
  }
  if (decidesStart(room)) return button(text.start, () => client.call("room.start", {}), { allowed: canStart(room) });

  const startsAtOnce = room.start === "anyone";
  const allowed = !(startsAtOnce && lacksPlayers(room));
  if (room.seats[room.seat]?.ready) return button(text.notReady, setReady(false), { allowed, primary: false });
  if (room.phase === "over" && !lacksPlayers(room)) return button(text.rematch, setReady(true));
  return button(startsAtOnce ? text.start : text.ready, setReady(true), { allowed });
}

/** Lets a watcher take this seat. */
export function SitButton({ table: { room, online, ended, door }, seat }: { table: Table; seat: number }) {
  const text = useText().room;
  const request = useRequest();
  if (ended !== null || room.seat !== null || room.seats[seat] || !hasFreeSeat(room)) return null;
  const sit = () => door.join({ room: room.room, game: room.game, locked: room.locked, seat });
  return (
    <button type="button" class="tiny" disabled={!online} onClick={() => request(sit)}>
      {text.sitHere}
    </button>
  );
}

/** Leaves a matchmade room for another like it. Having no owner, it cannot fill its own empty seats with bots. */
export function NewMatchButton({ table: { client, room, online, ended, door } }: { table: Table }) {
  const text = useText().room;
  const request = useRequest();
  if (ended !== null || room.seat === null || room.phase !== "over" || room.owner !== null) return null;
  const moveOn = async () => {
    await client.call("room.leave", {});
    await door.play({ game: room.game, options: room.options });
  };
  return (
    <button type="button" disabled={!online} onClick={() => request(moveOn)}>
      {text.newMatch}
    </button>
  );
}

/** Offers the match that has just ended. The user keeps their place in the room meanwhile. */
export function ReplayLink({ table: { room } }: { table: Table }) {
  const text = useText().replay;
  if (room.phase !== "over" || room.match_id === null) return null;
  return (
    <Link to={{ name: "replay", match: room.match_id }} class="button">
      {text.title}
    </Link>
  );
}

export function LeaveButton({ table: { client, room, online, ended, dismiss } }: { table: Table }) {
  const { room: text, pages } = useText();
  const request = useRequest();
  const leave = () => request(() => client.call("room.leave", {}));

  if (ended !== null) {
    return (
      <button type="button" class="primary" onClick={dismiss}>
        {pages.toLobby}
      </button>
    );
  }
  if (isInMatch(room, room.seat)) {
    const question = outlastsLeavers(room) ? text.confirmLeaveOthers : text.confirmLeave;
    return <ConfirmButton label={text.leave} question={question} disabled={!online} onConfirm={leave} />;
  }
  return (
    <button type="button" disabled={!online} onClick={leave}>
      {text.leave}
    </button>
  );
}
