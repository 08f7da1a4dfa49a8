import type { Identity } from "@parlor/client";
import { useState } from "preact/hooks";
import { useText } from "../i18n/language.js";
import { ConfirmButton } from "../ui/confirm-button.js";
import { Modal } from "../ui/modal.js";
import { markedName } from "../ui/name.js";
import { useRequest } from "../ui/notices.js";
import { isBot } from "./players.js";
import { hasFreeSeat, isInMatch } from "./seating.js";
import type { Table } from "./table.js";

function ownsRoom({ client, room, ended }: Table): boolean {
  return ended === null && room.owner === client.identity?.player;
}

/** Lets the owner fill a free seat, or clear one that is not part of a running match. */
export function SeatControl({ table, seat, hasBot = true }: { table: Table; seat: number; hasBot?: boolean }) {
  const { room } = table;
  if (!ownsRoom(table) || seat === room.seat) return null;
  const player = room.seats[seat];
  if (player) return isInMatch(room, seat) ? null : <KickButton table={table} who={player} />;
  return hasBot && hasFreeSeat(room) ? <AddBotButton table={table} seat={seat} /> : null;
}

export function KickButton({ table, who }: { table: Table; who: Identity }) {
  const text = useText();
  const request = useRequest(text.room.refusals);
  if (!ownsRoom(table)) return null;
  const kick = () => request(() => table.client.call("room.kick", { player: who.player }));
  if (isBot(who)) {
    return (
      <button type="button" class="tiny" disabled={!table.online} onClick={kick}>
        {text.room.removeBot}
      </button>
    );
  }
  return (
    <ConfirmButton
      class="tiny"
      label={text.room.kick}
      question={text.room.confirmKick(markedName(who, text))}
      disabled={!table.online}
      onConfirm={kick}
    />
  );
}

function AddBotButton({ table: { room, online, door }, seat }: { table: Table; seat: number }) {
  const text = useText().room;
  const request = useRequest();
  const [choosing, setChoosing] = useState(false);
  const add = (level: number) => {
    setChoosing(false);
    request(() => door.addBot(room.game, seat, level));
  };
  return (
    <>
      <button type="button" class="tiny" disabled={!online} onClick={() => setChoosing(true)}>
        {text.addBot}
      </button>
      {choosing && (
        <Modal title={text.addBot} onClose={() => setChoosing(false)}>
          <div class="buttons">
            {text.botLevels.map((name, index) => (
              <button key={name} type="button" onClick={() => add(index + 1)}>
                {name}
              </button>
            ))}
          </div>
          <button type="button" class="quiet" onClick={() => setChoosing(false)}>
            {text.cancel}
          </button>
        </Modal>
      )}
    </>
  );
}
