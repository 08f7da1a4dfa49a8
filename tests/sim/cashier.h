// The hooks of the games in games/stakes.h. They only move coins between wallets and seats, and note each of their
// runs in the tables `stays` and `results`.
#pragma once

#include "parlor/routes.h"
#include "store/sql.h"

namespace parlor::sim::cashier {

inline constexpr std::int64_t all_coins = 1'000'000;

/// Puts all coins that there will ever be into the house's wallet.
void fund_house(store::Sql& disk);

/// on_exit and on_result ask `fails` after they have paid, and throw if it returns true. It is given a text that names
/// the stay or the match.
void add_hooks(Routes& routes, const std::function<bool(const std::string&)>& fails);

}  // namespace parlor::sim::cashier
