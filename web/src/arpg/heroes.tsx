import { type Client, ParlorError, type StoredCharacter } from "@parlor/client";
import { useCallback, useState } from "preact/hooks";
import type { Account } from "../account/account.js";
import { ContinueButtons } from "../account/continue-buttons.js";
import { goTo, HOME, invitedRoom } from "../address.js";
import { useText } from "../i18n/language.js";
import { ConfirmButton } from "../ui/confirm-button.js";
import { Link } from "../ui/link.js";
import { Placeholder, useLoading } from "../ui/loading.js";
import { useRequest } from "../ui/notices.js";
import { submitting } from "../ui/submitting.js";
import { useTitle } from "../ui/use-title.js";
import { Glade, Portrait } from "./pictures.js";
import { ARPG, type Character } from "./view.js";
import { arpgWords } from "./words.js";

const MAX_NAME_LENGTH = 32;

/** Where a hero is made, and chosen. */
export function HeroesPage({ client, account, online }: { client: Client; account: Account; online: boolean }) {
  const text = useText();
  const words = arpgWords(text);
  const request = useRequest(words.refusals);
  const [draft, setDraft] = useState("");
  const player = client.identity?.player;
  const heroes = useLoading(
    useCallback(
      async () => (player ? (await client.call("character.list", { game: ARPG })).characters : []),
      [client, player],
    ),
  );
  useTitle(words.name);

  const create = async () => {
    const name = draft.trim();
    // A saved guest keeps its own name.
    if (!client.identity) await client.call("auth.guest", client.savedGuests.length > 0 ? {} : { name });
    await client.call("character.create", { game: ARPG, name });
    setDraft("");
    heroes.retry();
  };
  const remove = async (name: string) => {
    await client.call("character.delete", { game: ARPG, name });
    heroes.retry();
  };

  return (
    <main class="card heroes">
      <div class="showpiece" aria-hidden="true">
        <Glade />
      </div>
      <fieldset class="stack" disabled={!online}>
        <h1>{words.name}</h1>
        {!client.identity && <ContinueButtons account={account} />}
        {!heroes.value && <Placeholder loading={heroes} />}
        {heroes.value?.length === 0 && <p class="muted">{words.noHeroes}</p>}
        <ul aria-label={words.heroes}>
          {(heroes.value as StoredCharacter<Character>[] | undefined)?.map(({ name, character }) => (
            <li key={name}>
              <Portrait name={name} />
              <div class="about">
                <strong>{name}</strong>
                <span class="muted">
                  {words.level(character.level)} · {words.gold(character.gold)}
                </span>
              </div>
              <ConfirmButton
                class="quiet tiny"
                label={words.delete}
                question={words.confirmDelete(name)}
                disabled={false}
                onConfirm={() => request(() => remove(name))}
              />
              <button
                type="button"
                class="primary"
                aria-label={words.enterAs(name)}
                onClick={() => request(() => enter(client, name))}
              >
                {words.enter}
              </button>
            </li>
          ))}
        </ul>
        <form class="input-row" onSubmit={submitting(() => request(create))}>
          <input
            type="text"
            value={draft}
            placeholder={words.heroName}
            aria-label={words.heroName}
            maxLength={MAX_NAME_LENGTH}
            autocomplete="off"
            onInput={(event) => setDraft(event.currentTarget.value)}
          />
          <button type="submit" disabled={draft.trim() === ""}>
            {words.create}
          </button>
        </form>
        {client.identity?.guest !== false && (
          <p class="muted">
            {words.guestWarning} <Link to={{ name: "register" }}>{text.account.register}</Link>
          </p>
        )}
      </fieldset>
    </main>
  );
}

/** Goes to the instance that the user was invited to, or else to any. */
async function enter(client: Client, character: string): Promise<void> {
  const room = invitedRoom();
  const anywhere = { game: ARPG, character };
  try {
    await client.call("world.enter", room ? { ...anywhere, room } : anywhere);
  } catch (error) {
    if (!(room && error instanceof ParlorError)) throw error;
    await client.call("world.enter", anywhere);
  }
  goTo(HOME, "replaceState");
}
