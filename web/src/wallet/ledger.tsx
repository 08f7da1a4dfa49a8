import type { Client, LedgerEntry } from "@parlor/client";
import { useCallback } from "preact/hooks";
import { useText } from "../i18n/language.js";
import { useLoading } from "../ui/loading.js";
import { PagedHeading, useTrail } from "../ui/pager.js";
import { Signed } from "../ui/signed.js";
import { dayAndTime } from "../ui/time.js";
import { Balances } from "./balances.js";
import { isLedger, useWallet } from "./use-wallet.js";

const PAGE_SIZE = 6;

/** The user's balances and their changes, for a user who has any. */
export function WalletSection({ client }: { client: Client }) {
  const text = useText().wallet;
  const wallet = useWallet(client);
  if (wallet.balances.length === 0) return null;
  return (
    <>
      <section class="card counts" aria-label={text.title}>
        <h2>{text.title}</h2>
        <Balances wallet={wallet} />
      </section>
      <Ledger client={client} lastEntry={wallet.lastEntry} />
    </>
  );
}

function Ledger({ client, lastEntry }: { client: Client; lastEntry: number }) {
  const text = useText().wallet;
  const trail = useTrail();
  const after = trail.after ? Number(trail.after) : undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new entry is a reason to load again
  const load = useCallback(() => client.call("wallet.ledger", { after, limit: PAGE_SIZE }), [client, after, lastEntry]);
  const page = useLoading(load).value;
  if (!isLedger(page)) return null;
  return (
    <section class="listing" aria-label={text.ledger}>
      <PagedHeading title={text.ledger} trail={trail} next={page.next?.toString()} />
      <ul>
        {page.entries.map((change) => (
          <Change key={change.entry} {...change} />
        ))}
      </ul>
    </section>
  );
}

function Change({ currency, amount, balance, reason, time }: LedgerEntry) {
  const { wallet, language } = useText();
  const format = (size: number) => size.toLocaleString(language.tag);
  return (
    <li class="card">
      <div class="about">
        <strong title={reason}>{reason || wallet.noReason}</strong>
        <span class="muted">{dayAndTime(time, language.tag)}</span>
      </div>
      <div class="change">
        <span>
          <Signed value={amount} format={format} /> <bdi>{currency}</bdi>
        </span>
        <span class="muted">{wallet.balance(format(balance))}</span>
      </div>
    </li>
  );
}
