#include "services/handlers/wallet_changes.h"

#include <algorithm>

namespace parlor::services::handlers {

wallets::Wallet& WalletChanges::wallet_of(std::string_view owner) {
  return wallets_.try_emplace(std::string(owner), sql_, owner).first->second;
}

std::int64_t WalletChanges::balance(std::string_view owner, std::string_view currency) {
  owners_.lock_for_reading(wallets::wallet_lock_of(owner), owner);
  return wallet_of(owner).balance(currency);
}

std::optional<std::int64_t> WalletChanges::add(std::string_view owner, std::string_view currency, std::int64_t amount,
                                               std::string_view reason, Millis now) {
  owners_.lock_for_writing(wallets::wallet_lock_of(owner));
  const bool is_kept = owners_.keeps_changes(owner);
  wallets::Wallet& wallet = wallet_of(owner);
  if (!wallet.add(currency, amount, reason, now)) return std::nullopt;
  if (is_kept && amount != 0) sql_.written.add_row(currency.size() + reason.size());
  return wallet.balance(currency);
}

bool WalletChanges::has_changes() const {
  return std::ranges::any_of(wallets_, [](const auto& entry) { return !entry.second.changes().empty(); });
}

void WalletChanges::write(std::vector<Push>& pushes) {
  for (const auto& [owner, wallet] : wallets_) {
    if (wallet.changes().empty() || !owners_.keeps_changes(owner)) continue;
    wallet.store_changes(sql_, owner);
    if (owner == shared_owner) continue;
    for (const wallets::LedgerEntry& change : wallet.changes())
      pushes.push_back({{Topic::wallet, encode(change)}, std::vector{owner}});
  }
}

}  // namespace parlor::services::handlers
