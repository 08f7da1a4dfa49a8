#pragma once

#include "account/accounts.h"
#include "account/credentials.h"
#include "account/guess_limits.h"
#include "session/session.h"

namespace parlor::session {

struct SignUpPolicy {
  int min_password_characters = account::min_password_characters;
  bool logs_in = true;
};

struct AuthSettings {
  Millis token_lifetime_ms = 30 * 86'400'000LL;
  Millis guest_lifetime_ms = 90 * 86'400'000LL;
  account::HashCost hash_cost{};
};

/// The calls that change who a session is. Each is for a call that the session has begun, and finishes it.
/// All loops share one.
class Authenticator {
 public:
  Authenticator(net::Workers& hashers, AuthSettings settings) : hashers_(hashers), settings_(settings) {}

  void sign_up(Session& session, const std::string& name, const std::string& password, const SignUpPolicy& policy = {});
  void log_in(Session& session, const std::string& name, const std::string& password);
  void log_in_with_token(Session& session, std::string_view token);
  void issue_token(Session& session);
  void log_out(Session& session, bool everywhere);
  void change_password(Session& session, const std::string& password, const std::string& new_password);
  void delete_account(Session& session, const std::string& password);

 private:
  using Find = std::function<std::optional<account::Account>(store::Sql&)>;
  using WithAccount = std::function<void(const account::Account&)>;

  bool admit_attempt(Session& session);  // if not, the call has been refused
  void verify(Session& session, Find find, const std::string& password, WithAccount then);
  void verify_own(Session& session, const std::string& password, WithAccount then);
  void hash(Session& session, const std::string& password, std::function<void(const std::string&)> then);

  net::Workers& hashers_;
  AuthSettings settings_;
  account::GuessLimits guesses_;
  account::Throttle by_address_{{.burst = 120, .interval = 5'000}};  // a classroom registers at once, typos included
};

}  // namespace parlor::session
