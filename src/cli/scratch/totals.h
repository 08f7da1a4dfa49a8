#pragma once

#include <set>

#include "script/handler_plan.h"
#include "store/sql.h"

namespace parlor::scratch {

/// Checks that all wallets and seats together keep their total of each currency that the plan's `worth` names. Without
/// `worth`, it checks nothing.
class Totals {
 public:
  Totals(store::Sql& sql, const script::HandlerPlan& plan) : sql_(sql), plan_(plan) {}

  /// Runs something that may add to wallets or take from them, such as a purchase.
  void allow_change(const std::function<void()>& change);
  /// Throws if a total has changed.
  void check(const std::vector<Data>& seats);

 private:
  using Amounts = script::HandlerPlan::Amounts;

  Amounts in_wallets() const;
  void add_worth(Amounts& sum, const std::vector<Data>& seats);

  store::Sql& sql_;
  const script::HandlerPlan& plan_;
  Amounts expected_;
  std::set<std::string> currencies_;
};

}  // namespace parlor::scratch
