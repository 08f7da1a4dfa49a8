import { render } from "preact";
import { useCallback, useMemo, useState } from "preact/hooks";
import { tabStorage } from "../storage.js";
import { NoticeProvider } from "../ui/notices.js";
import { ApiContext } from "./action.js";
import { Api } from "./api.js";
import { Dashboard } from "./dashboard.js";

/** Never in a cookie, which a browser would add to another site's requests. */
const SECRET = "parlor.admin";

function Console() {
  const [entry, setEntry] = useState({ secret: tabStorage.getItem(SECRET), wasWrong: false });
  const enter = useCallback((secret: string | null, wasWrong = false) => {
    if (secret === null) tabStorage.removeItem(SECRET);
    else tabStorage.setItem(SECRET, secret);
    setEntry({ secret, wasWrong });
  }, []);
  const api = useMemo(() => entry.secret && new Api(entry.secret, () => enter(null, true)), [entry, enter]);

  if (!api) return <SignIn wasWrong={entry.wasWrong} onSecret={enter} />;
  return (
    <ApiContext.Provider value={api}>
      <Dashboard onSignOut={() => enter(null)} />
    </ApiContext.Provider>
  );
}

function SignIn({ wasWrong, onSecret }: { wasWrong: boolean; onSecret(secret: string): void }) {
  return (
    <form
      class="card stack alone gate"
      onSubmit={(event) => {
        event.preventDefault();
        onSecret(String(new FormData(event.currentTarget).get("secret")).trim());
      }}
    >
      <h1 class="brand">
        <img src="icon.svg" alt="" width="26" height="26" />
        Parlor console
      </h1>
      <label class="field">
        <span class="label">Secret</span>
        <input type="password" name="secret" required pattern=" *[!-~]+ *" autocomplete="current-password" />
      </label>
      {wasWrong && (
        <p class="bad" role="alert">
          That is not this server's secret.
        </p>
      )}
      <p class="muted">
        It is in the file <code>admin-secret</code> in the server's data folder, unless <code>admin.secret</code> is
        set.
      </p>
      <button type="submit" class="primary">
        Sign in
      </button>
    </form>
  );
}

render(
  <NoticeProvider>
    <Console />
  </NoticeProvider>,
  document.body,
);
