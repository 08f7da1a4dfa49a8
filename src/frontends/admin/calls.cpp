#include "base/text.h"
#include "frontends/admin/operations.h"
#include "services/handlers/admin_calls.h"

namespace parlor::admin {
namespace {

struct CallOrder {
  std::string route;
  std::optional<Data> args;
  std::optional<std::string> player;
  std::optional<std::string> key;
};
PARLOR_FIELDS(CallOrder, route, args, player, key)

}  // namespace

void call_handler(const LoopParts& parts, Node args, const Done& done) {
  const auto order = decode<CallOrder>(args);
  const Routes::CallHandler* handler = parts.handlers.directory(parts.context).admin_call(order.route);
  if (!handler) return done(Outcome::refusal({"no_such_route", "no admin handler is named " + quote(order.route)}));
  const auto run = [handler = *handler, given = order.args.value_or(Outcome().data)](Context& context) {
    return handler(context, given.node());
  };
  services::handlers::run_admin_call(parts.handlers, parts.context, {order.route, run, order.player, order.key}, done);
}

}  // namespace parlor::admin
