#include "frontends/native/routes.h"

#include <algorithm>

#include "match/queries.h"

namespace parlor::native {
namespace {

using room::Signal;
using session::Session;

struct SendToArgs {
  Seat seat = 0;
  Data data;
};
PARLOR_FIELDS(SendToArgs, seat, data)

auto modules() {
  return std::array{room_routes(), lobby_routes(), auth_routes(), player_routes(), world_routes(), game_routes()};
}

const Route* find_route(std::string_view name) {
  for (const std::span<const Route> module : modules()) {
    if (const auto found = std::ranges::find(module, name, &Route::name); found != module.end()) return &*found;
  }
  return nullptr;
}

/// False if there is no such notify. Throws BadValue.
bool dispatch(Session& session, const Notify& notify) {
  if (notify.route == "room.control") {
    session.steer(decode<room::Control>(notify.data));
  } else if (notify.route == "room.send" || notify.route == "room.send_others") {
    session.relay(
        {.to = notify.route == "room.send" ? Signal::To::all : Signal::To::others, .data = Data(notify.data)});
  } else if (notify.route == "room.send_to") {
    auto [seat, data] = decode<SendToArgs>(notify.data);
    session.relay({Signal::To::seat, seat, std::move(data)});
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool is_built_in_module(std::string_view route) {
  const auto is_beside = [prefix = route.substr(0, route.find('.') + 1)](const Route& built_in) {
    return built_in.name.starts_with(prefix);
  };
  return std::ranges::any_of(modules(), [&](auto module) { return std::ranges::any_of(module, is_beside); });
}

void run_call(const Request& request, const Call& call) {
  Session& session = request.session;
  if (call.args.kind() != Kind::map) return session.refuse(bad_argument("the arguments must be a map"));
  if (const Route* route = find_route(call.route)) return route->run(request, call.args);
  if (const Routes::CallHandler* handler = session.home().handlers().call(call.route)) {
    return session.run_errand(std::string(call.route), [handler = *handler, args = Data(call.args)](Context& context) {
      return handler(context, args.node());
    });
  }
  if (auto outcome = match::ask_game(session.home().rooms().catalog(), call.route, call.args))
    return session.finish(std::move(*outcome));
  const char* hint = call.route.starts_with("room.send") || call.route == "room.control" ? "; send it as a notify" : "";
  session.refuse({"unknown_route", "there is no call " + quote(call.route) + hint});
}

Verdict run_notify(Session& session, const Notify& notify) {
  try {
    if (dispatch(session, notify)) return {};
  } catch (const BadValue& error) {
    return bad_argument(error.what());
  }
  const char* hint = find_route(notify.route) ? "; send it as a call" : "";
  return Refusal{"unknown_route", "there is no notify " + quote(notify.route) + hint};
}

}  // namespace parlor::native
