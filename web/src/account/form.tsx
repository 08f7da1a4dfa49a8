import { ParlorError } from "@parlor/client";
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { useText } from "../i18n/language.js";
import { explain } from "../ui/notices.js";

interface FormProps {
  action: string;
  tone?: "primary" | "danger";
  /** Wording that fits this form better than the general one. */
  refusals?: Record<string, string>;
  /** `field` reads an input by its name. An unticked box is the empty string. */
  onSubmit(field: (name: string) => string): Promise<void>;
  children: ComponentChildren;
}

/** A form that is sent once at a time, keeps a refusal on show, and is emptied when it succeeds. */
export function Form({ action, tone = "primary", refusals, onSubmit, children }: FormProps) {
  const text = useText();
  const [sending, setSending] = useState(false);
  const [refusal, setRefusal] = useState<ParlorError | null>(null);

  const send = async (form: HTMLFormElement) => {
    const values = new FormData(form);
    setSending(true);
    setRefusal(null);
    try {
      await onSubmit((name) => String(values.get(name) ?? ""));
      form.reset();
    } catch (error) {
      if (!(error instanceof ParlorError)) throw error;
      setRefusal(error);
    } finally {
      setSending(false);
    }
  };

  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        send(event.currentTarget);
      }}
    >
      {children}
      {refusal && (
        <p class="refusal" role="alert">
          {explain(refusal, text, refusals)}
        </p>
      )}
      <button type="submit" class={tone} disabled={sending}>
        {action}
      </button>
    </form>
  );
}

/** It can be shown, because a mistyped new password cannot be recovered. */
export function PasswordField({ label, name, isNew = false }: { label: string; name: string; isNew?: boolean }) {
  const text = useText().account;
  const id = useId();
  const [shown, setShown] = useState(false);
  return (
    <div class="field">
      <label class="label" for={id}>
        {label}
      </label>
      <div class="password">
        <input
          id={id}
          name={name}
          {...(shown ? { type: "text" } : { type: "password" })}
          required
          autocomplete={isNew ? "new-password" : "current-password"}
          autocapitalize="none"
          spellcheck={false}
        />
        <button type="button" class="quiet small" onClick={() => setShown(!shown)}>
          {shown ? text.hide : text.show}
        </button>
      </div>
      {isNew && <p class="muted hint">{text.passwordHint}</p>}
    </div>
  );
}
