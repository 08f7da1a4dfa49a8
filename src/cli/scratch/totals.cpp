#include "cli/scratch/totals.h"

#include <fmt/core.h>

#include "base/text.h"
#include "services/wallets/wallet.h"

namespace parlor::scratch {

void Totals::allow_change(const std::function<void()>& change) {
  if (!plan_.worth) return change();
  for (const auto& [currency, amount] : in_wallets()) expected_[currency] -= amount;
  change();
  for (const auto& [currency, amount] : in_wallets()) expected_[currency] += amount;
}

void Totals::check(const std::vector<Data>& seats) {
  if (!plan_.worth) return;
  Amounts wallets = in_wallets();
  Amounts seated;
  add_worth(seated, seats);
  for (const std::string& currency : currencies_) {
    const std::int64_t total = wallets[currency] + seated[currency];
    if (total == expected_[currency]) continue;
    throw std::runtime_error(fmt::format(
        "the total of {} has changed from {} to {}, of which seats have {}; since the test gives them a worth, "
        "only prepare, routes, jobs and replies may change it. Do the hooks pay for all that enters, and pay out all "
        "that leaves?",
        quote(currency), expected_[currency], total, seated[currency]));
  }
}

Totals::Amounts Totals::in_wallets() const {
  Amounts sum;
  sql_.each("SELECT currency, SUM(balance) FROM parlor_wallets GROUP BY currency", {},
            [&](const store::Row& row) { sum[row.text(0)] = row.integer(1); });
  return sum;
}

void Totals::add_worth(Amounts& sum, const std::vector<Data>& seats) {
  using services::wallets::max_balance;
  for (const Data& data : seats) {
    if (data == Data()) continue;
    for (const auto& [currency, amount] : plan_.worth(data)) {
      if (amount < -max_balance || amount > max_balance)
        throw BadValue(fmt::format("a seat is worth {} of {}, which no wallet can hold", amount, quote(currency)));
      sum[currency] += amount;
      currencies_.insert(currency);
    }
  }
}

}  // namespace parlor::scratch
