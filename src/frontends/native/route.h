#pragma once

#include "frontends/native/frontend.h"
#include "protocol/refusals.h"

namespace parlor::native {

/// A call that the session has begun. Its handler sees to it that the session finishes it, now or later.
struct Request {
  Frontend& frontend;
  session::Session& session;
  const net::Link& link;
};

struct NoArgs {};

struct GameArgs {
  std::string game;
};
PARLOR_FIELDS(GameArgs, game)

struct Route {
  std::string_view name;
  void (*run)(const Request&, Node args);
};

template <class Args>
void run_with_args(void (*handle)(const Request&, const Args&), const Request& request, Node given) {
  Args args;
  try {
    args = decode<Args>(given);
  } catch (const BadValue& error) {
    return request.session.refuse(bad_argument(error.what()));
  }
  handle(request, args);
}

/// The type of the handler's second parameter is what the arguments are checked against.
template <auto handler>
constexpr Route route(std::string_view name) {
  return {name, [](const Request& request, Node args) { run_with_args(handler, request, args); }};
}

/// The caller's player. If there is none, the call has been refused.
inline std::optional<std::string> own_player(const Request& request) {
  if (request.session.identity()) return request.session.identity()->who.player;
  request.session.refuse(session::unauthenticated());
  return std::nullopt;
}

std::span<const Route> room_routes();
std::span<const Route> lobby_routes();
std::span<const Route> auth_routes();
std::span<const Route> player_routes();
std::span<const Route> world_routes();
std::span<const Route> game_routes();

}  // namespace parlor::native
