import { useText } from "../i18n/language.js";
import { markedName, Name } from "../ui/name.js";
import { useRequest } from "../ui/notices.js";
import type { Account } from "./account.js";

/** Offers the saved login and the saved guests, which the tab did not use by itself. */
export function ContinueButtons({ account }: { account: Account }) {
  return (
    <>
      <ContinueAsAccount account={account} />
      <ContinueAsGuests account={account} />
    </>
  );
}

export function ContinueAsAccount({ account }: { account: Account }) {
  const text = useText().account;
  const request = useRequest({ ...text.refusals, bad_credentials: text.expired });
  const { offer } = account;
  if (!offer) return null;
  return (
    <div class="field">
      <button type="button" class="continue" onClick={() => request(() => account.continueAs(offer))}>
        {text.continueAs(offer.name)}
      </button>
      <p class="muted hint">{text.takesOver}</p>
    </div>
  );
}

function ContinueAsGuests({ account }: { account: Account }) {
  const text = useText();
  const request = useRequest({ bad_credentials: text.account.guestExpired });
  const guests = account.guestOffers;
  if (guests.length === 0) return null;
  return (
    <div class="field">
      <div class="continue-list">
        {guests.map(({ player, name }) => (
          <button
            key={player}
            type="button"
            class="continue"
            aria-label={text.account.continueAs(markedName({ name, guest: true }, text))}
            onClick={() => request(() => account.continueAsGuest(player))}
          >
            <Name who={{ name: text.account.continueAs(name), guest: true }} />
          </button>
        ))}
      </div>
      <p class="muted hint">{text.account.takesGuestOver}</p>
    </div>
  );
}
