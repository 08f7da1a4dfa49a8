#include "services/wallets/wallet.h"

#include "protocol/refusals.h"
#include "services/player_lock.h"

namespace parlor::services::wallets {
namespace {

const store::Table wallets_table{"parlor_wallets", {"player", "currency"}, {"balance", "last_entry"}};
const store::Table ledger_table{
    "parlor_ledger", {"player", "entry"}, {"currency", "amount", "balance", "reason", "created_at"}};

}  // namespace

Wallet::Wallet(store::Sql& sql, std::string_view owner) {
  sql.read_unlocked([&](store::Sql& reader) {
    reader.each("SELECT currency, balance, last_entry FROM parlor_wallets WHERE player = ?", {owner},
                [&](const store::Row& row) {
                  balances_[row.text(0)] = row.integer(1);
                  last_entry_ = std::max(last_entry_, row.integer(2));
                });
  });
}

std::int64_t Wallet::balance(std::string_view currency) const {
  const auto found = balances_.find(currency);
  return found == balances_.end() ? 0 : found->second;
}

bool Wallet::add(std::string_view currency, std::int64_t amount, std::string_view reason, Millis now) {
  constexpr std::size_t max_currencies = 64;
  constexpr std::size_t max_currency_characters = 32;
  constexpr std::size_t max_reason_characters = 200;
  if (!is_label(currency, max_currency_characters)) throw BadValue("a currency is 1 to 32 printable characters");
  if (!is_label(reason, max_reason_characters)) throw BadValue("a reason is 1 to 200 printable characters");

  const std::int64_t before = balance(currency);
  if (amount < -max_balance || amount > max_balance - before)
    throw BadValue("an amount and a balance are at most 9,007,199,254,740,991");
  if (before + amount < 0) return false;
  if (amount == 0) return true;
  if (balances_.size() >= max_currencies && !balances_.contains(currency))
    throw BadValue("a wallet has at most 64 currencies");

  balances_[std::string(currency)] = before + amount;
  changes_.push_back({++last_entry_, std::string(currency), amount, before + amount, std::string(reason), now});
  return true;
}

void Wallet::store_changes(store::Sql& sql, std::string_view owner) const {
  std::map<std::string_view, const LedgerEntry*> last_changes;
  for (const LedgerEntry& change : changes_) {
    sql.upsert(ledger_table,
               {owner, change.entry, change.currency, change.amount, change.balance, change.reason, change.time});
    last_changes[change.currency] = &change;
  }
  for (const auto& [currency, change] : last_changes)
    sql.upsert(wallets_table, {owner, currency, change->balance, change->entry});
}

std::string wallet_lock_of(std::string_view owner) { return records_lock_of(owner); }

OrRefusal<Ledger> find_ledger(store::Sql& sql, std::string_view owner, const LedgerArgs& args) {
  constexpr int default_limit = 20;
  constexpr int max_limit = 100;
  const int limit = args.limit.value_or(default_limit);
  if (limit < 1 || limit > max_limit) return bad_argument("limit: expected 1 to 100");

  Ledger page;
  sql.each(
      "SELECT entry, currency, amount, balance, reason, created_at FROM parlor_ledger "
      "WHERE player = ? AND entry < ? ORDER BY entry DESC LIMIT ?",
      {owner, args.after.value_or(INT64_MAX), limit + 1}, [&](const store::Row& row) {
        page.entries.push_back(
            {row.integer(0), row.text(1), row.integer(2), row.integer(3), row.text(4), row.integer(5)});
      });
  if (std::ssize(page.entries) > limit) {
    page.entries.pop_back();
    page.next = page.entries.back().entry;
  }
  return page;
}

}  // namespace parlor::services::wallets
