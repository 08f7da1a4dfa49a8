import { ParlorError } from "@parlor/client";
import { useCallback, useContext } from "preact/hooks";
import { Action, ApiContext } from "./action.js";
import { Section, Table, Time } from "./parts.js";
import { usePages } from "./use-pages.js";
import { usePoll } from "./use-poll.js";

const amountText = (amount: number) => amount.toLocaleString("en");
const changeText = (amount: number) => amount.toLocaleString("en", { signDisplay: "always" });

/** "1.000" is a thousand to some operators and one to others, so nothing but digits is taken. */
function amountIn(typed: string): number {
  if (/^[+-]?\d+$/.test(typed) && Number.isSafeInteger(Number(typed))) return Number(typed);
  throw new ParlorError("bad_argument", "amount: expected a whole number, such as 500 or -500");
}

export function Wallet({ player, onChange }: { player: string; onChange(): void }) {
  const api = useContext(ApiContext);
  const loadWallet = useCallback(() => api.call("wallet", { player }), [api, player]);
  const loadLedger = useCallback(
    (after: number | null) => api.call("ledger", { player, after, limit: 10 }),
    [api, player],
  );
  const wallet = usePoll(loadWallet, null);
  const ledger = usePages(loadLedger);
  const balances = Object.entries(wallet.value?.balances ?? {});

  const adjust = (
    <Action
      label="Adjust"
      question="Adjust a balance"
      consequence="A negative amount takes away. The reason goes into the ledger, where the player can read it."
      fields={[{ label: "Currency", initial: balances[0]?.[0] ?? "" }, { label: "Amount" }, { label: "Reason" }]}
      run={async (_, currency = "", typed = "", reason = "", key = "") => {
        const done = await api.call("adjust", { player, currency, amount: amountIn(typed), reason, key });
        return `${changeText(done.amount)} ${done.currency}. The balance is ${amountText(done.balance)}.`;
      }}
      onDone={() => {
        wallet.again();
        ledger.again();
        onChange();
      }}
    />
  );
  return (
    <Section title="Wallet" tools={adjust}>
      <ul class="holdings">
        {balances.map(([currency, balance]) => (
          <li key={currency}>
            <strong>{amountText(balance)}</strong> <bdi>{currency}</bdi>
          </li>
        ))}
      </ul>
      <Table headings={["Time", "Change", "Balance", "Reason"]} failure={wallet.failure ?? ledger.failure}>
        {ledger.value?.entries.map(({ entry, time, currency, amount, balance, reason }) => (
          <tr key={entry}>
            <td>
              <Time at={time} />
            </td>
            <td class={amount > 0 ? "good" : "bad"}>
              {changeText(amount)} <bdi>{currency}</bdi>
            </td>
            <td class="after">{amountText(balance)}</td>
            <td>
              <bdi>{reason}</bdi>
            </td>
          </tr>
        ))}
      </Table>
      {ledger.pager}
    </Section>
  );
}
