import type { Identity } from "@parlor/client";
import { Fragment } from "preact";
import type { Page } from "../address.js";
import type { Text } from "../i18n/en.js";
import { useText } from "../i18n/language.js";
import { Link } from "./link.js";

export type Named = Pick<Identity, "name" | "guest">;

/** A guest may take any name. The mark has a box of its own, which no name can draw, reorder or push out of sight. */
export function GuestMark() {
  return <small class="guest-mark">{useText().lobby.guest}</small>;
}

export function Name({ who: { name, guest }, to }: { who: Named; to?: Page }) {
  return (
    <span class="name">
      <bdi title={name}>{to ? <Link to={to}>{name}</Link> : name}</bdi>
      {guest && " "}
      {guest && <GuestMark />}
    </span>
  );
}

/** For a sentence, a title or a label, which have no room for the mark's box. */
export function markedName({ name, guest }: Named, text: Text): string {
  return guest ? text.lobby.guestNamed(name) : name;
}

export function Names({ all, separator, prefix }: { all: readonly Named[]; separator: string; prefix?: string }) {
  return (
    <span class="names">
      {prefix}
      {[...all.entries()].map(([place, who]) => (
        <Fragment key={place}>
          {place > 0 && separator}
          <Name who={who} />
        </Fragment>
      ))}
    </span>
  );
}

/** A list of rooms gives the names and the marks apart. */
export function seatedIn({ players, guests }: { players: readonly string[]; guests: readonly boolean[] }): Named[] {
  return players.map((name, place) => ({ name, guest: guests[place] ?? false }));
}
