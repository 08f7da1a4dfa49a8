import { ParlorError } from "@parlor/client";
import type { ComponentChildren, TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import type { Text } from "../i18n/en.js";
import { useText } from "../i18n/language.js";
import { NotJson, readFields, ValueFields } from "../plain/value-fields.js";
import { plainWords } from "../plain/words.js";
import { Modal } from "../ui/modal.js";
import { explain } from "../ui/notices.js";
import { type Entry, hasFields, isUndeclared, type Way } from "./entry.js";

const MAX_PASSWORD_LENGTH = 128;

interface Props extends Omit<Way, "enter"> {
  /** `form` has the children's inputs too. */
  enter(entry: Entry, form: FormData): Promise<unknown>;
  onClose(): void;
  children?: ComponentChildren;
}

/** Asks what a way into a room needs. It stays open after a refusal, so that the user can try something else. */
export function EntryDialog({ title, action, locked, args, refusal, enter, onClose, children }: Props) {
  const text = useText();
  const [sending, setSending] = useState(false);
  const [problem, setProblem] = useState<ParlorError | NotJson | undefined>(refusal);
  const asksArgs = hasFields(args) || (isUndeclared(args) && problem !== undefined);

  const submit = async (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    setSending(true);
    try {
      const password = form.get("password")?.toString() || undefined;
      await enter({ password, args: args ? readFields(args, "args", form) : undefined }, form);
      onClose();
    } catch (error) {
      if (!(error instanceof ParlorError || error instanceof NotJson)) throw error;
      setProblem(error);
    } finally {
      setSending(false);
    }
  };

  return (
    <Modal title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {locked && <RoomPassword label={text.entry.password} required />}
        {args && asksArgs && (
          <FieldGroup legend={text.entry.args}>
            <ValueFields type={args} group="args" hasDefaults={isUndeclared(args)} />
          </FieldGroup>
        )}
        {children}
        {problem && (
          <p class="refusal" role="alert">
            {describe(problem, locked, text)}
          </p>
        )}
        <div class="buttons">
          <button type="submit" class="primary" disabled={sending}>
            {action}
          </button>
          <button type="button" onClick={onClose}>
            {text.room.cancel}
          </button>
        </div>
      </form>
    </Modal>
  );
}

export function FieldGroup({ legend, children }: { legend: string; children: ComponentChildren }) {
  return (
    <fieldset>
      <legend class="label">{legend}</legend>
      <div class="value-form">{children}</div>
    </fieldset>
  );
}

/** It is plain text, because a browser would fill a password field with the account's password. */
export function RoomPassword({ label, required }: { label: string; required?: boolean }) {
  return (
    <label class="field">
      <span class="label">{label}</span>
      <input
        type="text"
        name="password"
        required={required}
        maxLength={MAX_PASSWORD_LENGTH}
        autocomplete="off"
        autocapitalize="none"
        autocorrect="off"
        spellcheck={false}
      />
    </label>
  );
}

function describe(problem: ParlorError | NotJson, locked: boolean | undefined, text: Text): string {
  if (!(problem instanceof ParlorError)) return plainWords(text).notJson(problem.message);
  if (locked && problem.code === "throttled") return text.entry.throttled;
  return explain(problem, text, { bad_argument: text.refusedBecause(problem.message) });
}
