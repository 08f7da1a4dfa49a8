#include "services/auth/authenticator.h"

namespace parlor::services::auth {

void install(Registry& registry) {
  registry.schema.add(5, {
                             R"(CREATE TABLE IF NOT EXISTS parlor_bans (
         player {key} PRIMARY KEY, reason {text} NOT NULL, banned_at BIGINT NOT NULL) {table})",
                         });

  registry.delete_with_player("parlor_bans");

  registry.add_route("auth.guest", &Authenticator::sign_in_as_guest, Who::anyone);
  registry.add_route("auth.register", &Authenticator::sign_up, Who::anyone);
  registry.add_route("auth.login", &Authenticator::log_in, Who::anyone);
  registry.add_route("auth.token", &Authenticator::log_in_with_token, Who::anyone);
  registry.add_route("auth.remember", &Authenticator::issue_token, Who::anyone);
  registry.add_route("auth.logout", &Authenticator::log_out, Who::anyone);
  registry.add_route("auth.change_password", &Authenticator::change_password, Who::anyone);
  registry.add_route("auth.delete", &Authenticator::delete_account, Who::anyone);
}

}  // namespace parlor::services::auth
