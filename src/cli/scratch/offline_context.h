#pragma once

#include "parlor/context.h"
#include "services/settings.h"

namespace parlor::scratch {

/// Passes everything on to a handler's real context, but makes up for the settings that a test does not have: every
/// secret is set, and every origin is allowed.
class OfflineContext final : public Context {
 public:
  /// `settings` are those of the real context. The requests that it accepts are added to `requests`.
  OfflineContext(Context& real, services::BackendSettings& settings, std::vector<HttpRequest>& requests)
      : real_(real), settings_(settings), requests_(requests) {}

  /// Any text in random arguments counts as a player's id, even the empty one.
  static std::string_view id_for(std::string_view text) { return text.empty() ? "(empty)" : text; }

  void request(HttpRequest request) override;
  std::string secret(std::string_view name) override;

  const Sender& sender() const override { return real_.sender(); }
  Millis now() const override { return real_.now(); }
  Random& random() override { return real_.random(); }

  std::optional<std::int64_t> add_to_wallet(std::string_view currency, std::int64_t amount, std::string_view reason,
                                            Owner owner) override {
    return real_.add_to_wallet(currency, amount, reason, named(owner));
  }
  std::int64_t balance(std::string_view currency, Owner owner) override {
    return real_.balance(currency, named(owner));
  }

  Data load_data(std::string_view key, Owner owner) override { return real_.load_data(key, named(owner)); }
  void store_data(std::string_view key, const Data& value, Owner owner) override {
    real_.store_data(key, value, named(owner));
  }
  SqlResult run_sql(std::string_view statement, const std::vector<Data>& values) override {
    return real_.run_sql(statement, values);
  }

  void push_data(std::optional<std::vector<std::string>> players, std::string_view name, Data data) override {
    real_.push_data(std::move(players), name, std::move(data));
  }
  void send(std::string player, const DialectMessage& message) override { real_.send(std::move(player), message); }
  void send_all(const DialectMessage& message) override { real_.send_all(message); }
  void send_others(const DialectMessage& message) override { real_.send_others(message); }

 private:
  static Owner named(Owner owner) { return owner ? id_for(*owner) : owner; }

  Context& real_;
  services::BackendSettings& settings_;
  std::vector<HttpRequest>& requests_;
};

}  // namespace parlor::scratch
