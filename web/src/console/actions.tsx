import type { Identity } from "@parlor/client";
import { en } from "../i18n/en.js";
import { markedName } from "../ui/name.js";
import { Action, type Done, type Field } from "./action.js";

const REASON: Field = { label: "Reason", optional: true };

export function ServerActions() {
  return (
    <>
      <Action
        label="Announce"
        question="Tell everyone"
        consequence="It reaches the web client and the SDKs, but not the tutorials' clients."
        fields={[{ label: "Message" }]}
        run={async (api, text = "") => `Sessions told: ${(await api.call("announce", { text })).sessions}.`}
      />
      <Action
        label="Reload scripts"
        question="Reload the Lua games?"
        consequence="New rooms take the new version. A game that does not load stays as it is."
        run={async (api) => `Loaded: ${(await api.call("reload", {})).games.join(", ") || "no game"}.`}
      />
      <Action
        label="Drain"
        question="Drain this node?"
        consequence="It takes no more connections, and hands its rooms to the other nodes, if there are any. Only a restart undoes this."
        danger
        run={(api) => api.call("drain", {}).then(() => "This node is draining.")}
      />
    </>
  );
}

export function Kick({ who, onDone }: Done & { who: Identity }) {
  const name = markedName(who, en);
  return (
    <Action
      class="tiny"
      label="Kick"
      question={`Kick ${name}?`}
      consequence="They lose their seat and their session, and may come back."
      fields={[REASON]}
      danger
      run={(api, reason = "") => api.call("kick", { player: who.player, reason }).then(() => `${name} is kicked.`)}
      onDone={onDone}
    />
  );
}

const ACCOUNT_BAN = "The account is kicked, and cannot log in until the ban is lifted.";
const GUEST_BAN = "The guest is kicked, and cannot come back until the ban is lifted. Its user could make a new guest.";

export function Ban({ who, onDone }: Done & { who: Identity }) {
  const name = markedName(who, en);
  return (
    <Action
      consequence={who.guest ? GUEST_BAN : ACCOUNT_BAN}
      danger
      class="tiny"
      label="Ban"
      question={`Ban ${name}?`}
      fields={[REASON]}
      run={(api, reason = "") => api.call("ban", { player: who.player, reason }).then(() => `${name} is banned.`)}
      onDone={onDone}
    />
  );
}

export function BanByName({ onDone }: Done) {
  return (
    <Action
      consequence={ACCOUNT_BAN}
      danger
      label="Ban by name"
      question="Ban an account"
      fields={[{ label: "Account name" }, REASON]}
      run={async (api, name = "", reason = "") => `${(await api.call("ban", { name, reason })).name} is banned.`}
      onDone={onDone}
    />
  );
}

export function Lift({ who, onDone }: Done & { who: Identity }) {
  const name = markedName(who, en);
  return (
    <Action
      class="tiny"
      label="Lift"
      question={`Lift the ban on ${name}?`}
      consequence={who.guest ? "The guest can come back." : "The account can log in again."}
      run={(api) => api.call("lift", { player: who.player }).then(() => `${name} can log in again.`)}
      onDone={onDone}
    />
  );
}

export function Close({ room, ...rest }: Done & { room: string; class?: string }) {
  return (
    <Action
      {...rest}
      label="Close"
      question={`Close room ${room}?`}
      consequence="Everyone is sent out, and a running match ends without a result."
      danger
      run={(api) => api.call("close", { room }).then(() => `Room ${room} is closed.`)}
    />
  );
}
