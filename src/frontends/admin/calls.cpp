#include "base/text.h"
#include "frontends/admin/operations.h"
#include "services/handlers/admin_calls.h"

namespace parlor::admin {
namespace {

/// The audit log has only this of a call, because its arguments may hold a secret.
struct CallDetails {
  std::string route;
  std::optional<std::string> key;
};
PARLOR_FIELDS(CallDetails, route, key)

struct CallOrder : CallDetails {
  std::optional<Data> args;
  std::optional<std::string> player;
};
BOOST_DESCRIBE_STRUCT(CallOrder, (CallDetails), (args, player))

}  // namespace

void call_handler(const LoopParts& parts, Node args, AuditEntry entry, const Done& done) {
  const auto order = decode<CallOrder>(args);
  const Routes::CallHandler* handler = parts.handlers.directory(parts.context).admin_call(order.route);
  if (!handler) {
    return done(Outcome::refusal(
        {"no_such_route", "no admin handler is named " + quote(order.route) + "; a name is like folder.action"}));
  }

  const auto run = [handler = *handler, given = order.args.value_or(encode(NoArgs()))](Context& context) {
    return handler(context, given.node());
  };
  entry.player = order.player.value_or("");
  entry.details = encode<CallDetails>(order);
  const auto audit = [entry = std::move(entry)](store::Sql& sql) { services::audit::add_entry(sql, entry); };
  services::handlers::run_admin_call(parts.handlers, parts.context, {order.route, run, order.player, order.key, audit},
                                     later(done, done));
}

}  // namespace parlor::admin
