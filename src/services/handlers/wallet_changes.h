#pragma once

#include "services/handlers/handler_call.h"
#include "services/handlers/owners.h"
#include "services/wallets/wallet.h"

namespace parlor::services::handlers {

/// The wallets as one run of a handler sees them. Each method throws with the cause.
class WalletChanges {
 public:
  WalletChanges(store::Sql& sql, Owners& owners) : sql_(sql), owners_(owners) {}

  std::int64_t balance(std::string_view owner, std::string_view currency);
  /// Returns the new balance, or nothing if that would be below zero.
  std::optional<std::int64_t> add(std::string_view owner, std::string_view currency, std::int64_t amount,
                                  std::string_view reason, Millis now);

  bool has_changes() const;
  /// Stores the changes, and adds the pushes that tell their players.
  void write(std::vector<Push>& pushes);

 private:
  wallets::Wallet& wallet_of(std::string_view owner);

  store::Sql& sql_;
  Owners& owners_;
  std::map<std::string, wallets::Wallet, std::less<>> wallets_;
};

}  // namespace parlor::services::handlers
