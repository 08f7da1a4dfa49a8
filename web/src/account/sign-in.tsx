import type { Identity } from "@parlor/client";
import { useLayoutEffect } from "preact/hooks";
import { goTo, HOME } from "../address.js";
import { useText } from "../i18n/language.js";
import { Link } from "../ui/link.js";
import { useNotice } from "../ui/notices.js";
import { useTitle } from "../ui/use-title.js";
import type { Account } from "./account.js";
import { ContinueAsAccount } from "./continue-buttons.js";
import { Form, PasswordField } from "./form.js";

interface Props {
  account: Account;
  identity: Identity | null;
  registering: boolean;
}

export function SignIn({ account, identity, registering }: Props) {
  const text = useText().account;
  const notify = useNotice();
  const title = registering ? text.register : text.signIn;
  useTitle(title);

  const { user } = account;
  useLayoutEffect(() => {
    if (user) goTo(HOME, "replaceState");
  }, [user]);

  const submit = async (field: (name: string) => string) => {
    const route = registering ? "auth.register" : "auth.login";
    const asAsked = await account.signIn(route, field("name"), field("password"), field("stay") !== "");
    if (!asAsked) notify(text.notRemembered);
  };

  const benefit = identity?.guest ? text.keepsGuestHistory : text.whyRegister;
  return (
    <main class="card stack sign-in">
      <div>
        <h1>{title}</h1>
        <p class="muted hint">{registering ? benefit : text.whySignIn}</p>
      </div>
      {!registering && <ContinueAsAccount account={account} />}
      <Form action={title} refusals={text.refusals} onSubmit={submit}>
        <label class="field">
          <span class="label">{text.name}</span>
          <input type="text" name="name" required autocomplete="username" autocapitalize="none" spellcheck={false} />
        </label>
        <PasswordField label={text.password} name="password" isNew={registering} />
        {!isSecureContext && <p class="muted">{text.notEncrypted}</p>}
        <label class="tick">
          <input type="checkbox" name="stay" defaultChecked />
          {text.stay}
        </label>
      </Form>
      <p class="muted other-way">
        {registering ? text.haveAccount : text.noAccount}{" "}
        <Link to={{ name: registering ? "sign-in" : "register" }}>{registering ? text.signIn : text.register}</Link>
      </p>
    </main>
  );
}
