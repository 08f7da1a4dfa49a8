import { useState } from "preact/hooks";
import { useText } from "../i18n/language.js";
import { clientVersion, MAX_VERSION_LENGTH, reloadAsVersion } from "../version.js";
import { submitting } from "./submitting.js";
import { useTitle } from "./use-title.js";

/** Takes the place of every page when the server wants a newer client. `message` is the server's, and names one. */
export function OutdatedPage({ message }: { message: string }) {
  const text = useText().outdated;
  const [version, setVersion] = useState(() => clientVersion() ?? "");
  useTitle(text.title);
  return (
    <main class="card stack sign-in">
      <h1>{text.title}</h1>
      <p>{text.advice}</p>
      <p class="refusal" role="alert">
        {message}
      </p>
      <form class="field" onSubmit={submitting(() => reloadAsVersion(version.trim()))}>
        <p class="muted label">{text.forDevelopers}</p>
        <div class="input-row">
          <input
            type="text"
            value={version}
            placeholder={text.version}
            aria-label={text.version}
            maxLength={MAX_VERSION_LENGTH}
            onInput={(event) => setVersion(event.currentTarget.value)}
          />
          <button type="submit" disabled={version.trim() === ""}>
            {text.connect}
          </button>
        </div>
      </form>
    </main>
  );
}
