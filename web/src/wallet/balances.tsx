import type { Client } from "@parlor/client";
import { useText } from "../i18n/language.js";
import { Link } from "../ui/link.js";
import { useWallet, type Wallet } from "./use-wallet.js";

export function Balances({ wallet }: { wallet: Wallet }) {
  const { language } = useText();
  return (
    <ul class="balances">
      {wallet.balances.map(([currency, balance]) => (
        <li key={currency}>
          <strong>{balance.toLocaleString(language.tag)}</strong> <bdi>{currency}</bdi>
        </li>
      ))}
    </ul>
  );
}

/** One line with the client's balances, if it has any. The user's own leads to the ledger. */
export function WalletLine({ client, linked = false }: { client: Client; linked?: boolean }) {
  const text = useText().wallet;
  const wallet = useWallet(client);
  const player = client.identity?.player;
  if (!player || wallet.balances.length === 0) return null;
  return (
    <section class="wallet-line" aria-label={text.title}>
      <span class="muted">{text.title}</span>
      <Balances wallet={wallet} />
      {linked && <Link to={{ name: "profile", player }}>{text.ledger}</Link>}
    </section>
  );
}
