import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useText } from "../i18n/language.js";
import { submitting } from "../ui/submitting.js";
import type { Entrance } from "./use-entrance.js";

const MAX_LENGTH = 32;

export function NameField({ entrance }: { entrance: Entrance }) {
  const { lobby } = useText();
  if (!entrance.guest) {
    return (
      <p class="about">
        <span class="muted">{lobby.playingAs}</span> <strong>{entrance.name}</strong>
      </p>
    );
  }
  return (
    <label class="field">
      <span class="label">{lobby.name}</span>
      <input
        type="text"
        value={entrance.name}
        placeholder={lobby.guest}
        maxLength={MAX_LENGTH}
        autocomplete="nickname"
        onInput={(event) => entrance.setName(event.currentTarget.value)}
      />
    </label>
  );
}

export function JoinForm({ entrance }: { entrance: Entrance }) {
  const { lobby } = useText();
  const [code, setCode] = useState("");
  return (
    <form class="input-row" onSubmit={submitting(() => entrance.join({ room: code.trim() }))}>
      <input
        type="text"
        value={code}
        placeholder={lobby.code}
        aria-label={lobby.code}
        maxLength={MAX_LENGTH}
        autocomplete="off"
        autocapitalize="none"
        autocorrect="off"
        spellcheck={false}
        onInput={(event) => setCode(event.currentTarget.value)}
      />
      <button type="submit" disabled={code.trim() === ""}>
        {lobby.join}
      </button>
    </form>
  );
}

interface InvitationProps {
  room: string;
  entrance: Entrance;
  onDecline(): void;
  /** Other ways to say who the user is. */
  children: ComponentChildren;
}

export function InvitationForm({ room, entrance, onDecline, children }: InvitationProps) {
  const { lobby } = useText();
  return (
    <form class="stack" onSubmit={submitting(() => entrance.join({ room }))}>
      <h2>{lobby.invited(room)}</h2>
      {children}
      <NameField entrance={entrance} />
      <div class="buttons">
        <button type="submit" class="primary">
          {lobby.join}
        </button>
        <button type="button" onClick={() => entrance.watch({ room })}>
          {lobby.watch}
        </button>
      </div>
      <button type="button" class="quiet" onClick={onDecline}>
        {lobby.decline}
      </button>
    </form>
  );
}
