#include "script/csharp/csharp_routes.h"

#include "script/csharp/context_requests.h"
#include "script/csharp/declared_type.h"
#include "script/csharp/http_values.h"

namespace parlor::script::csharp {
namespace {

/// Calls one of the author's methods.
struct Method {
  std::shared_ptr<const Assembly> assembly;
  int index;

  template <class... Given>
  Data run(Context& context, const Given&... given) const {
    return assembly->handle.call(Operation::handle, answerer_for(context, assembly->name), index, context.sender(),
                                 context.now(), given...);
  }
};

Type type_or_nothing(const std::optional<std::string>& json) {
  return json ? declared_type(*json) : type_of<std::monostate>();
}

Routes::CallRoute call_route(const std::string& name, const ListedHandler& listed, const Method& method) {
  const auto handler = [method](Context& context, Node args) {
    const Data answer = method.run(context, args);
    return answer == Data() ? encode(std::monostate()) : answer;
  };
  return {name, handler, type_or_nothing(listed.args), type_or_nothing(listed.result)};
}

Routes::EnterHook enter_hook(const ListedHandler& listed, const Method& method) {
  const auto handler = [method](Context& context, const SeatEntry<Data>& entry) {
    return method.run(context, entry.room, entry.seat, entry.options, entry.args);
  };
  const auto check_args = [method](Node args) {
    try {
      method.assembly->handle.call(Operation::check_arguments, {}, method.index, args);
    } catch (const Refused&) {
      throw;
    } catch (const std::runtime_error&) {
      return;  // An author's constructor or property has failed. It fails again in the hook, which logs that.
    }
  };
  return {method.assembly->name, handler, check_args, type_or_nothing(listed.args)};
}

void add_message_handler(Routes& routes, const ListedHandler& listed, const Method& method) {
  const auto handler = [method](Context& context, const DialectMessage& message) {
    method.run(context, message.code.module, message.code.number, Bytes{message.text});
  };
  if (listed.framing_alone) routes.use_framing_alone(listed.dialect);
  if (!listed.code) return routes.on_other_messages(listed.dialect, handler);
  const MessageCode code = listed.module ? MessageCode(*listed.module, *listed.code) : MessageCode(*listed.code);
  routes.on_message(listed.dialect, code, handler);
}

void add_handler(Routes& routes, const ListedHandler& listed, const Method& method) {
  const std::string& game = method.assembly->name;
  const std::string name = game + "." + listed.name;
  switch (listed.kind) {
    using enum ListedHandler::Kind;
    case route: routes.calls.push_back(call_route(name, listed, method)); break;
    case admin_route: routes.admin_calls.push_back(call_route(name, listed, method)); break;
    case job:
      routes.add_job(name, {listed.cron, listed.every_ms}, [method](Context& context) { method.run(context); });
      break;
    case on_enter: routes.enter_hooks.push_back(enter_hook(listed, method)); break;
    case on_exit:
      routes.on_exit(game, [method](Context& context, const SeatExit<Data>& exit) {
        method.run(context, exit.room, exit.seat, exit.reason, exit.data);
      });
      break;
    case on_result:
      routes.on_result(game, [method](Context& context, const MatchSummary& match) { method.run(context, match); });
      break;
    case on_reply:
      routes.on_reply(name,
                      [method](Context& context, const HttpReply& reply) { method.run(context, reply_value(reply)); });
      break;
    case on_message: add_message_handler(routes, listed, method); break;
    case tables: routes.tables = listed.statements; break;
  }
}

}  // namespace

std::vector<ListedHandler> list_handlers(const Assembly& assembly) {
  const Data listed = assembly.handle.call(Operation::list_handlers, {});
  return decode<std::vector<ListedHandler>>(listed.node(), Missing::keep_default);
}

Routes csharp_routes(const std::shared_ptr<const Assembly>& assembly) {
  Routes routes;
  int index = 0;
  for (const ListedHandler& listed : list_handlers(*assembly)) add_handler(routes, listed, {assembly, index++});
  return routes;
}

}  // namespace parlor::script::csharp
