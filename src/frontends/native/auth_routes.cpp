#include "frontends/native/route.h"

namespace parlor::native {
namespace {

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

struct LogoutArgs {
  std::optional<bool> everywhere;
};
PARLOR_FIELDS(LogoutArgs, everywhere)

struct ChangeArgs {
  std::string password;
  std::string new_password;
};
PARLOR_FIELDS(ChangeArgs, password, new_password)

struct DeleteArgs {
  std::string password;
};
PARLOR_FIELDS(DeleteArgs, password)

void guest(const Request& request, const GuestArgs& args) { request.session.sign_in_as_guest(args.name); }

void sign_up(const Request& request, const Credentials& args) {
  request.frontend.auth.sign_up(request.session, args.name, args.password);
}

void log_in(const Request& request, const Credentials& args) {
  request.frontend.auth.log_in(request.session, args.name, args.password);
}

void use_token(const Request& request, const TokenArgs& args) {
  request.frontend.auth.log_in_with_token(request.session, args.token);
}

void remember(const Request& request, const NoArgs&) { request.frontend.auth.issue_token(request.session); }

void log_out(const Request& request, const LogoutArgs& args) {
  request.frontend.auth.log_out(request.session, args.everywhere == true);
}

void change_password(const Request& request, const ChangeArgs& args) {
  request.frontend.auth.change_password(request.session, args.password, args.new_password);
}

void delete_account(const Request& request, const DeleteArgs& args) {
  request.frontend.auth.delete_account(request.session, args.password);
}

}  // namespace

std::span<const Route> auth_routes() {
  static constexpr std::array routes{
      route<guest>("auth.guest"),
      route<sign_up>("auth.register"),
      route<log_in>("auth.login"),
      route<use_token>("auth.token"),
      route<remember>("auth.remember"),
      route<log_out>("auth.logout"),
      route<change_password>("auth.change_password"),
      route<delete_account>("auth.delete"),
  };
  return routes;
}

}  // namespace parlor::native
