#include "services/registry.h"
#include "services/wallets/wallet.h"

namespace parlor::services::wallets {
namespace {

struct WalletBalances {
  Balances balances;
};
PARLOR_FIELDS(WalletBalances, balances)

void get(Call<WalletBalances> call, const NoArgs& /*args*/) {
  call.query([player = call.who().player](store::Sql& sql) { return WalletBalances{Wallet(sql, player).balances()}; },
             Request::Sees::hooks);
}

void ledger(Call<Ledger> call, const LedgerArgs& args) {
  call.query([player = call.who().player, args](store::Sql& sql) { return find_ledger(sql, player, args); },
             Request::Sees::hooks);
}

bool has_balance(store::Sql& sql, std::string_view player) {
  return sql.number("SELECT 1 FROM parlor_wallets WHERE player = ? AND balance > 0 LIMIT 1", {player}).has_value();
}

}  // namespace

void install(Registry& registry) {
  registry.schema.add(8, {
                             R"(CREATE TABLE IF NOT EXISTS parlor_wallets (
         player {key} NOT NULL, currency {key} NOT NULL, balance BIGINT NOT NULL, last_entry BIGINT NOT NULL,
         PRIMARY KEY (player, currency)) {clustered})",
                             R"(CREATE TABLE IF NOT EXISTS parlor_ledger (
         player {key} NOT NULL, entry BIGINT NOT NULL, currency {key} NOT NULL, amount BIGINT NOT NULL,
         balance BIGINT NOT NULL, reason {text} NOT NULL, created_at BIGINT NOT NULL,
         PRIMARY KEY (player, entry)) {clustered})",
                         });
  registry.keep_guest_if(has_balance);
  registry.delete_with_player("parlor_wallets");
  registry.delete_with_player("parlor_ledger");

  registry.add_route("wallet.get", get);
  registry.add_route("wallet.ledger", ledger);
}

}  // namespace parlor::services::wallets
