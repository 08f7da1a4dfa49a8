import type { ValueType } from "@parlor/client";
import type { ComponentChildren, TargetedSubmitEvent } from "preact";
import { useText } from "../i18n/language.js";
import { useNotice } from "../ui/notices.js";
import { NotJson, readFields, ValueFields } from "./value-fields.js";
import { plainWords } from "./words.js";

interface RowProps {
  action: string;
  /** It may throw NotJson. */
  onSubmit(form: FormData): void;
  children: ComponentChildren;
}

/** Some fields, and the button that sends them. */
export function FormRow({ action, onSubmit, children }: RowProps) {
  const words = plainWords(useText());
  const notify = useNotice();
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    try {
      onSubmit(new FormData(event.currentTarget));
    } catch (error) {
      if (!(error instanceof NotJson)) throw error;
      notify(words.notJson(error.message));
    }
  };
  return (
    <form class="value-form" aria-label={action} onSubmit={submit}>
      {children}
      <button type="submit" class="primary small">
        {action}
      </button>
    </form>
  );
}

interface Props {
  type: ValueType;
  action: string;
  startsAtRest?: boolean;
  onSubmit(value: Record<string, unknown>): void;
}

/** A form for one record that a game declares. */
export function ValueForm({ type, action, startsAtRest, onSubmit }: Props) {
  return (
    <FormRow action={action} onSubmit={(form) => onSubmit(readFields(type, "value", form))}>
      <ValueFields type={type} group="value" startsAtRest={startsAtRest} />
    </FormRow>
  );
}
