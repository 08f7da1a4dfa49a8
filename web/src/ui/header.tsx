import type { Identity, Status } from "@parlor/client";
import { HOME } from "../address.js";
import { LanguageSwitch, useText } from "../i18n/language.js";
import { Avatar } from "./avatar.js";
import { Link } from "./link.js";
import { markedName, Name } from "./name.js";

export function Header({ status, identity }: { status: Status; identity: Identity | null }) {
  const text = useText();
  return (
    <header class="header">
      <Link to={HOME} class="brand">
        <img src="icon.svg" alt="" width="26" height="26" />
        Parlor
      </Link>
      <span class={`link-status ${status.state}`}>{text.link[status.state]}</span>
      {identity ? (
        <Link
          to={{ name: "profile", player: identity.player }}
          class="button small own-profile"
          aria-label={markedName(identity, text)}
        >
          <Avatar name={identity.name} guest={identity.guest} />
          <Name who={identity} />
        </Link>
      ) : (
        <Link to={{ name: "sign-in" }} class="button small">
          {text.account.signIn}
        </Link>
      )}
      <LanguageSwitch />
    </header>
  );
}
