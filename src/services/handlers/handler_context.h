#pragma once

#include <exception>

#include "services/handlers/handler_call.h"
#include "services/handlers/records.h"
#include "services/handlers/wallet_changes.h"

namespace parlor::services::handlers {

/// The Context of one run of a handler.
class HandlerContext final : public Context {
 public:
  HandlerContext(HandlerCall& call, store::Sql& sql, Owners::Locking locking)
      : call_(call),
        sql_(sql),
        owners_(sql, call.sender, locking, call.is_deferred),
        may_write_(locking != Owners::Locking::none) {}

  /// Throws what the first failed statement threw. That may have ended the transaction, so a handler that catches the
  /// error must fail all the same.
  void rethrow_failure() const;
  /// Returns the refusal with which the context has stopped the handler, if it has.
  const Verdict& refusal() const { return refusal_; }
  bool has_changes() const;
  /// Stores what the run has kept in memory.
  void write();

  const Sender& sender() const override { return call_.sender; }
  Millis now() const override { return call_.now; }
  Random& random() override { return random_; }

  Data load_data(std::string_view key, Owner owner) override;
  void store_data(std::string_view key, const Data& value, Owner owner) override;
  SqlResult run_sql(std::string_view statement, const std::vector<Data>& values) override;

  std::optional<std::int64_t> add_to_wallet(std::string_view currency, std::int64_t amount, std::string_view reason,
                                            Owner owner) override;
  std::int64_t balance(std::string_view currency, Owner owner) override;

  void request(HttpRequest request) override;
  std::string secret(std::string_view name) override;

  void push_data(std::optional<std::vector<std::string>> players, std::string_view name, Data data) override;
  void send(std::string player, const DialectMessage& message) override;
  void send_all(const DialectMessage& message) override { add_frame(message, {}, {}); }
  void send_others(const DialectMessage& message) override { add_frame(message, {}, sender().player); }

 private:
  [[noreturn]] void refuse(Refusal refusal);
  std::string_view stored_owner(Owner owner);
  bool is_bot(std::string_view owner) const;
  std::string_view wallet_owner(Owner owner);
  void use_database(const std::function<void()>& use);
  void add_frame(const DialectMessage& message, std::optional<std::vector<std::string>> players, std::string except);
  void add_push(Push push);

  HandlerCall& call_;
  store::Sql& sql_;
  Owners owners_;
  Records records_{sql_, owners_};
  WalletChanges wallets_{sql_, owners_};
  bool may_write_;
  Random random_ = call_.random;
  int statements_ = 0;
  Verdict refusal_;
  bool has_changed_rows_ = false;
  std::exception_ptr failure_;
};

}  // namespace parlor::services::handlers
