import { ParlorError } from "@parlor/client";
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { Modal } from "../ui/modal.js";
import { useNotice } from "../ui/notices.js";
import { Api } from "./api.js";

export const ApiContext = createContext(new Api("", () => {}));

export interface Field {
  label: string;
  optional?: boolean;
  initial?: string;
  isCode?: boolean;
}

export type Done = { onDone?(): void };

interface ActionProps extends Done {
  label: string;
  question: string;
  consequence: string;
  /** What to type first. */
  fields?: Field[];
  /** The words on the button that acts, if `label` does not fit there. */
  verb?: string;
  danger?: boolean;
  class?: string;
  /** It gets what was typed, and then a key for the API. Resolves to what has happened, in words. */
  run(api: Api, ...typed: string[]): Promise<string>;
}

/** After these, the action may have taken effect. It is sent again with the same key, so that it counts once. */
const IN_DOUBT = ["unavailable", "unreachable"];

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A button that asks first, and then says how it went. */
export function Action({ label, question, consequence, fields = [], verb, danger, run, onDone, ...rest }: ActionProps) {
  const api = useContext(ApiContext);
  const notify = useNotice();
  const [asking, setAsking] = useState<{ key: string; busy?: boolean; refusal?: string } | null>(null);

  const submit = async (form: HTMLFormElement, key: string) => {
    const typed = [...new FormData(form).values()].map((value) => String(value).trim());
    setAsking({ key, busy: true });
    try {
      notify(await run(api, ...typed, key));
      setAsking(null);
      onDone?.();
    } catch (error) {
      if (!(error instanceof ParlorError)) throw error;
      setAsking({ key: IN_DOUBT.includes(error.code) ? key : newKey(), refusal: error.message });
    }
  };

  return (
    <>
      <button type="button" class="small" onClick={() => setAsking({ key: newKey() })} {...rest}>
        {label}
      </button>
      {asking && (
        <Modal title={question} onClose={() => setAsking(null)}>
          <form
            class="stack"
            onSubmit={(event) => {
              event.preventDefault();
              submit(event.currentTarget, asking.key);
            }}
          >
            <p class="muted">{consequence}</p>
            {fields.map((field) => (
              <Input key={field.label} {...field} />
            ))}
            {asking.refusal && (
              <p class="bad cause" role="alert">
                {asking.refusal}
              </p>
            )}
            <div class="buttons">
              <button type="button" onClick={() => setAsking(null)}>
                Cancel
              </button>
              <button type="submit" class={danger ? "danger" : "primary"} disabled={asking.busy}>
                {verb ?? label}
              </button>
            </div>
          </form>
        </Modal>
      )}
    </>
  );
}

function Input({ label, optional, initial = "", isCode }: Field) {
  const shared = { name: label, "aria-label": label, required: !optional, defaultValue: initial };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Either branch is its control.
    <label class="field">
      <span class="label">{label}</span>
      {isCode ? (
        <textarea {...shared} rows={10} spellcheck={false} />
      ) : (
        <input {...shared} type="text" autocomplete="off" />
      )}
    </label>
  );
}
