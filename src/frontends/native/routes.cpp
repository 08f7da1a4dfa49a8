#include "frontends/native/routes.h"

#include "base/text.h"
#include "match/queries.h"

namespace parlor::native {

void Router::run_call(const services::Request& request, const Call& call) const {
  using services::handlers::Directory;
  if (call.args.kind() != Kind::map) return request.refuse(bad_argument("the arguments must be a map"));
  const services::Route* built_in = registry_.find_route(call.route);
  if (built_in && Directory::is_reserved(call.route)) return built_in->run(request, call.args);

  // An author's routes come before Parlor's other modules, since Parlor may have added those later.
  const Directory& authors = handlers_.directory(request.context);
  if (const Routes::CallHandler* handler = authors.call(call.route)) {
    const auto run = [handler = *handler, args = Data(call.args)](Context& context) {
      return handler(context, args.node());
    };
    return handlers_.run(request, std::string(call.route), run);
  }
  if (auto outcome = match::ask_game(request.context.games, call.route, call.args))
    return request.session.finish(std::move(*outcome));
  if (built_in && !authors.has_module_of(call.route)) return built_in->run(request, call.args);

  const char* hint = registry_.find_notify(call.route) ? "; send it as a notify" : "";
  request.refuse({"unknown_route", "there is no call " + quote(call.route) + hint});
}

Verdict Router::run_notify(const services::Request& request, const Notify& notify) const {
  const services::Notify* handler = registry_.find_notify(notify.route);
  if (!handler) {
    const char* hint = registry_.find_route(notify.route) ? "; send it as a call" : "";
    return Refusal{"unknown_route", "there is no notify " + quote(notify.route) + hint};
  }
  try {
    handler->run(request, notify.data);
    return {};
  } catch (const BadValue& error) {
    return bad_argument(error.what());
  }
}

}  // namespace parlor::native
