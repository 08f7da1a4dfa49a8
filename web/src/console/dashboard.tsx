import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import { ApiContext } from "./action.js";
import { ServerActions } from "./actions.js";
import type { Api, Status } from "./api.js";
import { Audit } from "./audit.js";
import { Find } from "./find.js";
import { Lists } from "./lists.js";
import { Overview } from "./overview.js";
import { PlayerPage } from "./player.js";
import { type Health, healthOf, type Reading, type Sample, sampleBetween } from "./samples.js";
import { Tasks } from "./tasks.js";
import { usePoll } from "./use-poll.js";
import { Watch } from "./watch.js";

const SAMPLE_MS = 1000;
const HISTORY_MS = 600_000;

const PAGES = [
  { name: "overview", title: "Overview" },
  { name: "support", title: "Support" },
  { name: "tasks", title: "Tasks" },
  { name: "audit", title: "Audit log" },
] as const;

export function Dashboard({ onSignOut }: { onSignOut(): void }) {
  const api = useContext(ApiContext);
  const sampler = useMemo(() => samplerOf(api), [api]);
  const { value, failure } = usePoll(sampler, SAMPLE_MS);
  const address = useAddress();
  const room = address.get("room");
  const player = address.get("player");
  const page = player === null ? (PAGES.find(({ name }) => address.has(name))?.name ?? "overview") : "player";
  const silent: Health = failure ? { light: "bad", words: "Not answering" } : { light: "warning", words: "Asking…" };
  const { light, words } = value && !failure ? healthOf(value.status, value.samples) : silent;
  return (
    <>
      <header class="header console-header">
        <a class="brand" href="#overview">
          <img src="icon.svg" alt="" width="26" height="26" />
          Parlor console
        </a>
        <span class={`light ${light}`} role="status">
          {words}
        </span>
        <ServerActions />
        <button type="button" class="quiet small" onClick={onSignOut}>
          Sign out
        </button>
      </header>
      {room === null ? (
        <main class="dashboard stack">
          <nav class="pages" aria-label="Pages">
            {PAGES.map(({ name, title }) => (
              <a key={name} href={`#${name}`} aria-current={name === page ? "page" : undefined}>
                {title}
              </a>
            ))}
          </nav>
          {value && page !== "tasks" && <Failing status={value.status} />}
          {page === "overview" && value && <Overview {...value} />}
          {page === "overview" && <Lists />}
          {page === "support" && <Find search={address.get("support") ?? ""} />}
          {page === "tasks" && <Tasks />}
          {page === "audit" && <Audit />}
          {player !== null && <PlayerPage key={player} player={player} />}
        </main>
      ) : (
        <Watch key={room} room={room} />
      )}
    </>
  );
}

function Failing({ status: { failing_tasks, failing_jobs } }: { status: Status }) {
  const counts = Object.entries({ task: failing_tasks, job: failing_jobs })
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `${count.toLocaleString("en")} ${what}${count === 1 ? "" : "s"}`);
  if (counts.length === 0) return null;
  return (
    <p class="card failing">
      <strong>
        {counts.join(" and ")} {failing_tasks + failing_jobs === 1 ? "is" : "are"} failing.
      </strong>{" "}
      A player may be waiting for a payout. <a href="#tasks">See why</a>
    </p>
  );
}

/** Each call adds a sample. The server keeps no history. */
function samplerOf(api: Api): () => Promise<{ status: Status; samples: Sample[] }> {
  let before: Reading | undefined;
  let samples: Sample[] = [];
  return async () => {
    const status = await api.call("status", {});
    const reading = { at: performance.now(), status };
    samples = [...samples.filter(({ at }) => at > reading.at - HISTORY_MS), sampleBetween(before ?? reading, reading)];
    before = reading;
    return { status, samples };
  };
}

function useAddress(): URLSearchParams {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return new URLSearchParams(hash.slice(1));
}
