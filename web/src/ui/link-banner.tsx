import type { Status } from "@parlor/client";
import type { Account } from "../account/account.js";
import { addressOf } from "../address.js";
import { lookUp, useText } from "../i18n/language.js";

/** Says why the page has stopped responding, and what brings it back. */
export function LinkBanner({ status, account }: { status: Status; account: Account }) {
  const { link } = useText();
  if (status.state === "reconnecting") {
    return (
      <p class="banner" role="alert">
        {lookUp({ server_full: link.full, too_many_connections: link.crowded }, status.code) ?? link.lost}
      </p>
    );
  }
  // An outdated client gets a whole page.
  if (status.state !== "closed" || status.code === "outdated") return null;

  const replaced = status.code === "replaced";
  const { user } = account;
  const whyReplaced = user ? link.signedInElsewhere(user.name) : link.replaced;
  const whyElse = status.code === "kicked" || status.code === "banned" ? link.expelled(status.message) : link.outdated;
  const comeBack = () => {
    if (replaced && !account.insistAfterReload()) location.assign(addressOf({ name: "sign-in" }));
    else location.reload();
  };
  return (
    <p class="banner" role="alert">
      {replaced ? whyReplaced : whyElse}
      <button type="button" class="small" onClick={comeBack}>
        {replaced ? link.playHere : link.reload}
      </button>
    </p>
  );
}
