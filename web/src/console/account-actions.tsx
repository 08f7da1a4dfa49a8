import { useState } from "preact/hooks";
import { Modal } from "../ui/modal.js";
import { Action } from "./action.js";
import { expectExact } from "./exact-json.js";

interface Props {
  player: string;
  name: string;
  onDone(): void;
}

export function ResetPassword({ player, name, onDone }: Props) {
  const [password, setPassword] = useState<string | undefined>();
  return (
    <>
      <Action
        class="tiny"
        label="Reset password"
        question={`Reset the password of ${name}?`}
        consequence="The account gets a random password, and is signed out everywhere. First make sure that you are talking to its owner."
        fields={[{ label: "Reason" }]}
        danger
        run={async (api, reason = "") => {
          setPassword((await api.call("reset_password", { player, reason })).password);
          return "The password is reset.";
        }}
        onDone={onDone}
      />
      {password && (
        <Modal title={`The new password of ${name}`} onClose={() => setPassword(undefined)}>
          <input type="text" class="id" aria-label="New password" readOnly value={password} />
          <p class="muted">It is shown only now. Give it to the player, who should then change it.</p>
          <button type="button" class="primary" onClick={() => setPassword(undefined)}>
            Done
          </button>
        </Modal>
      )}
    </>
  );
}

export function ExportData({ player, name, onDone }: Props) {
  return (
    <Action
      class="tiny"
      label="Export"
      question={`Export the data of ${name}?`}
      consequence="You get one JSON file, without passwords or tokens. Your own SQL tables are not in it."
      run={async (api) => {
        const data = await api.exportOf(player);
        expectExact(data);
        download(`player-${player}.json`, JSON.stringify(data, null, 2));
        return "The file is downloaded.";
      }}
      onDone={onDone}
    />
  );
}

function download(fileName: string, json: string): void {
  const KEPT_MS = 60_000; // Some browsers read the file only after the click has returned.
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
