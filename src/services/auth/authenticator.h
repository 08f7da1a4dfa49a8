#pragma once

#include "services/auth/credentials.h"
#include "services/auth/guess_limits.h"
#include "services/auth/sign_in.h"
#include "services/players/accounts.h"
#include "services/quota.h"
#include "services/registry.h"

namespace parlor::services::auth {

struct GuestArgs {
  std::optional<std::string> name;
};
PARLOR_FIELDS(GuestArgs, name)

struct Credentials {
  std::string name;
  std::string password;
};
PARLOR_FIELDS(Credentials, name, password)

struct TokenArgs {
  std::string token;
};
PARLOR_FIELDS(TokenArgs, token)

struct LoginToken {
  std::string token;
  Millis expires_at = 0;
};
PARLOR_FIELDS(LoginToken, token, expires_at)

struct LogoutArgs {
  std::optional<bool> everywhere;
};
PARLOR_FIELDS(LogoutArgs, everywhere)

struct ChangePasswordArgs {
  std::string password;
  std::string new_password;
};
PARLOR_FIELDS(ChangePasswordArgs, password, new_password)

struct DeleteAccountArgs {
  std::string password;
};
PARLOR_FIELDS(DeleteAccountArgs, password)

struct SignUpPolicy {
  int min_password_characters = auth::min_password_characters;
  bool logs_in = true;
};

/// The calls that change who a session is. All loops share one.
class Authenticator {
 public:
  explicit Authenticator(const Registry& registry);

  void sign_in_as_guest(Call<Player> call, const GuestArgs& args);
  void sign_up(Call<Player> call, const Credentials& args) { sign_up_with_policy(call, args, {}); }
  void sign_up_with_policy(const Request& request, const Credentials& args, const SignUpPolicy& policy);
  void log_in(Call<Player> call, const Credentials& args);
  void log_in_with_token(Call<Player> call, const TokenArgs& args);
  void issue_token(Call<LoginToken> call, const NoArgs& args);
  void log_out(Call<NoResult> call, const LogoutArgs& args);
  void change_password(Call<NoResult> call, const ChangePasswordArgs& args);
  void delete_account(Call<NoResult> call, const DeleteAccountArgs& args);

 private:
  using WithAccount = std::function<void(const players::Account&)>;

  void rename_guest(const Request& request, const std::string& name) const;
  Verdict admit_attempt(const Request& request);
  void hash(const Request& request, const std::string& password, std::function<void(const std::string&)> then) const;
  void verify(const Request& request, FindAccount find, const std::string& password, WithAccount then);
  void verify_own(const Request& request, const std::string& password, WithAccount then);
  void compare_password(const Request& request, const std::optional<std::string>& address,
                        const players::Account& account, const std::string& password, const WithAccount& then);

  const Registry& registry_;
  Quota new_guests_;
  Quota logins_;
  GuessLimits guesses_;
  Throttle attempts_by_address_{{.burst = 120, .interval = 5'000}};  // A classroom registers at once, typos included.
};

}  // namespace parlor::services::auth
