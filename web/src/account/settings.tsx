import type { Player } from "@parlor/client";
import { goTo, HOME } from "../address.js";
import { useText } from "../i18n/language.js";
import { ConfirmButton } from "../ui/confirm-button.js";
import { Link } from "../ui/link.js";
import { useNotice, useRequest } from "../ui/notices.js";
import type { Account } from "./account.js";
import { Form, PasswordField } from "./form.js";

/** What the user can do about their own account, or their lack of one. */
export function Settings({ account }: { account: Account }) {
  const { user } = account;
  return user ? <AccountSettings account={account} user={user} /> : <GuestSettings account={account} />;
}

function GuestSettings({ account }: { account: Account }) {
  const text = useText().account;
  const request = useRequest(text.refusals);
  const forget = () => request(() => account.signOut(false).then(() => goTo(HOME)));
  return (
    <section class="card stack settings">
      <div>
        <h2>{text.keepRecord}</h2>
        <p class="muted hint">{text.guestStaysHere}</p>
      </div>
      <Link to={{ name: "register" }} class="button primary">
        {text.register}
      </Link>
      <Link to={{ name: "sign-in" }} class="button">
        {text.signIn}
      </Link>
      <ConfirmButton
        class="quiet small"
        label={text.forgetGuest}
        question={text.confirmForgetGuest}
        disabled={false}
        onConfirm={forget}
      />
    </section>
  );
}

function AccountSettings({ account, user }: { account: Account; user: Player }) {
  const text = useText().account;
  const notify = useNotice();
  const refusals = { ...text.refusals, bad_credentials: text.wrongPassword };
  const request = useRequest(refusals);
  const leave = (message: string) => {
    notify(message);
    goTo(HOME);
  };
  const signOut = (everywhere: boolean) => request(() => account.signOut(everywhere).then(() => leave(text.signedOut)));

  return (
    <section class="card settings">
      <h2>{text.settings}</h2>
      <details>
        <summary>{text.changePassword}</summary>
        <Form
          action={text.savePassword}
          refusals={refusals}
          onSubmit={(field) => account.changePassword(field("old"), field("new")).then(() => notify(text.changed))}
        >
          {/* Tells a password manager whose password this is. */}
          <input type="text" autocomplete="username" defaultValue={user.name} hidden />
          <PasswordField label={text.currentPassword} name="old" />
          <PasswordField label={text.newPassword} name="new" isNew />
        </Form>
      </details>
      <details>
        <summary>{text.delete}</summary>
        <Form
          action={text.deleteForGood}
          tone="danger"
          refusals={refusals}
          onSubmit={(field) => account.delete(field("password")).then(() => leave(text.deleted))}
        >
          <p class="muted">{text.deleteWarning}</p>
          <PasswordField label={text.password} name="password" />
        </Form>
      </details>
      <div class="sign-out">
        <button type="button" onClick={() => signOut(false)}>
          {text.signOut}
        </button>
        <button type="button" class="quiet small" onClick={() => signOut(true)}>
          {text.signOutEverywhere}
        </button>
      </div>
    </section>
  );
}
