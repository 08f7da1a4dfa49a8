#pragma once

#include <exception>

#include "services/handlers/handler_call.h"
#include "services/handlers/records.h"

namespace parlor::services::handlers {

/// The Context of one run of a handler.
class HandlerContext final : public Context {
 public:
  HandlerContext(HandlerCall& call, store::Sql& sql, Records& records) : call_(call), sql_(sql), records_(records) {}

  /// Throws what the first failed statement threw. That may have ended the transaction, so a handler that catches the
  /// error must fail all the same.
  void rethrow_failure() const;
  bool found_storage_full() const { return found_storage_full_; }
  bool has_changed_rows() const { return has_changed_rows_; }

  const Sender& sender() const override { return call_.sender; }
  Millis now() const override { return call_.now; }
  Random& random() override { return random_; }

  Data load_data(std::string_view key, Owner owner) override;
  void store_data(std::string_view key, const Data& value, Owner owner) override;
  SqlResult run_sql(std::string_view statement, const std::vector<Data>& values) override;

  void push_data(std::optional<std::vector<std::string>> players, std::string_view name, Data data) override;
  void send(std::string player, const DialectMessage& message) override;
  void send_all(const DialectMessage& message) override { add_frame(message, {}, {}); }
  void send_others(const DialectMessage& message) override { add_frame(message, {}, sender().player); }

 private:
  void use_database(const std::function<void()>& use);
  void add_frame(const DialectMessage& message, std::optional<std::vector<std::string>> players, std::string except);
  void add_push(Push push);

  HandlerCall& call_;
  store::Sql& sql_;
  Records& records_;
  Random random_ = call_.random;
  int statements_ = 0;
  bool found_storage_full_ = false;
  bool has_changed_rows_ = false;
  std::exception_ptr failure_;
};

}  // namespace parlor::services::handlers
