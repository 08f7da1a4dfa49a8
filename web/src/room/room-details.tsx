import { invitationLink } from "../address.js";
import { useText } from "../i18n/language.js";
import { LinkField } from "../ui/link-field.js";
import { Name } from "../ui/name.js";
import { KickButton } from "./owner-controls.js";
import type { Table } from "./table.js";

/** The room's code, rules, invitation link and watchers. */
export function RoomDetails({ table, rules }: { table: Table; rules: string }) {
  const { room, ended } = table;
  const text = useText().room;
  const facts = [
    room.turn_ms > 0 && text.perTurn(room.turn_ms / 1000),
    !room.listed && text.private,
    room.locked && text.locked,
    room.rated && text.rated,
    rules,
  ];
  return (
    <section class="card room-details">
      <div>
        <h1>{text.title(room.room)}</h1>
        <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {ended === null && <LinkField label={text.invitation} link={invitationLink(room.room)} />}
      {ended === null && room.locked && <p class="muted">{text.sendPassword}</p>}
      {room.watchers.length > 0 && (
        <div>
          <h2 class="label">{text.watchers(room.watchers.length)}</h2>
          <ul class="chips">
            {room.watchers.map((who) => (
              <li key={who.player}>
                <Name who={who} /> <KickButton table={table} who={who} />
              </li>
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}
