// Wallets and their ledgers. A wallet belongs to a player, or to `shared_owner`.
#pragma once

#include <map>

#include "protocol/outcome.h"
#include "store/sql.h"

namespace parlor::services::wallets {

/// JavaScript holds every number up to this exactly.
inline constexpr std::int64_t max_balance = (std::int64_t{1} << 53) - 1;

struct LedgerEntry {
  std::int64_t entry = 0;  // The entries of one wallet count from 1.
  std::string currency;
  std::int64_t amount = 0;
  std::int64_t balance = 0;  // This is the balance after the change.
  std::string reason;
  Millis time = 0;
};
PARLOR_FIELDS(LedgerEntry, entry, currency, amount, balance, reason, time)

using Balances = std::map<std::string, std::int64_t, std::less<>>;

/// One owner's balances, as they were loaded and then changed in memory.
class Wallet {
 public:
  Wallet() = default;
  /// To change the wallet, hold wallet_lock_of() its owner first.
  Wallet(store::Sql& sql, std::string_view owner);

  const Balances& balances() const { return balances_; }
  std::int64_t balance(std::string_view currency) const;

  /// Returns false, with nothing changed, if the balance would be below zero. Throws BadValue past any limit.
  bool add(std::string_view currency, std::int64_t amount, std::string_view reason, Millis now);
  const std::vector<LedgerEntry>& changes() const { return changes_; }
  void store_changes(store::Sql& sql, std::string_view owner) const;

 private:
  Balances balances_;
  std::int64_t last_entry_ = 0;
  std::vector<LedgerEntry> changes_;
};

/// A player's wallet shares the lock of the player's records, so that no order between the two has to be kept.
std::string wallet_lock_of(std::string_view owner);

struct LedgerArgs {
  std::optional<std::int64_t> after;
  std::optional<int> limit;
};
PARLOR_FIELDS(LedgerArgs, after, limit)

struct Ledger {
  std::vector<LedgerEntry> entries;  // The newest comes first.
  std::optional<std::int64_t> next;
};
PARLOR_FIELDS(Ledger, entries, next)

OrRefusal<Ledger> find_ledger(store::Sql& sql, std::string_view owner, const LedgerArgs& args);

}  // namespace parlor::services::wallets
