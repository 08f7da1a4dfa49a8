#include "frontends/admin/site.h"

#include <boost/algorithm/string/predicate.hpp>

#include "base/inspect.h"
#include "base/json.h"
#include "base/log.h"
#include "base/spelling.h"
#include "frontends/admin/metrics.h"
#include "frontends/admin/operations.h"
#include "protocol/refusals.h"

namespace parlor::admin {
namespace {

constexpr std::string_view api_prefix = "/api/";

struct Route {
  std::string_view name;
  Operation* run;
  std::vector<std::string> arguments{};
  bool acts = false;  // An operation that changes something is logged.
};

const std::array<Route, 13> routes{{
    {"status", status},
    {"rooms", list_rooms, {"search"}},
    {"players", list_players, {"search"}},
    {"bans", list_bans, {"search"}},
    {"watch", watch_room, {"room"}},
    {"close", close_room, {"room"}, true},
    {"kick", kick, {"player", "reason"}, true},
    {"ban", ban, {"player", "name", "reason"}, true},
    {"lift", lift, {"player"}, true},
    {"announce", announce, {"text"}, true},
    {"call", call_handler, {"route", "args", "player", "key"}},
    {"reload", reload, {}, true},
    {"drain", drain, {}, true},
}};

/// It could do harm to ignore an argument. For example, `drain` with a `node` would drain the wrong node.
void refuse_unknown_arguments(const Route& route, Node args) {
  for (Cursor entries = args.entries(); entries; entries.next()) {
    const std::string_view key = entries.next().text();
    if (std::ranges::count(route.arguments, key) == 0)
      throw BadValue(
          fmt::format("{} has no argument {}{}", route.name, quote(key), did_you_mean(key, route.arguments)));
  }
}

std::string code_of(const Outcome& outcome) {
  return outcome.refused ? decode<Refusal>(outcome.data.node()).code : "done";
}

net::Response page_for(const Outcome& outcome) {
  static const std::map<std::string, unsigned> statuses{{"done", 200},        {"bad_argument", 400}, {"no_player", 400},
                                                        {"route_error", 500}, {"unauthorized", 401}, {"not_post", 405},
                                                        {"unavailable", 503}};
  const std::string code = code_of(outcome);
  const unsigned otherwise = code.starts_with("no_such_") ? 404 : 409;
  return {statuses.contains(code) ? statuses.at(code) : otherwise, "application/json",
          to_json(outcome.data.node()) + '\n'};
}

/// One request to the API. It has a deadline, because a room that moves meanwhile gives no answer.
class Call {
 public:
  Call(const Route& route, const net::Request& request, net::Responder respond)
      : route_(route), client_(request.client), respond_(std::move(respond)) {
    constexpr Millis patience_ms = 8000;
    deadline_.start(request.loop, patience_ms);
  }

  /// Throws BadValue.
  Node read(std::string_view body) {
    Data args = from_json(body.empty() ? "{}" : body);
    if (const std::optional<Flaw> flaw = inspect(args.encoded())) throw BadValue(std::string(flaw->cause));
    if (args.node().kind() != Kind::map) throw BadValue("expected a map");
    args_ = std::move(args);
    refuse_unknown_arguments(route_, args_.node());
    return args_.node();
  }

  void finish(const Outcome& outcome) {
    deadline_.stop();
    if (!respond_) return;
    if (route_.acts) {
      log::info({text_at("room"), text_at("player")}, "admin {} {} {}: {}", client_, route_.name,
                quote_failure(to_json(args_.node())), code_of(outcome));
    }
    std::exchange(respond_, std::nullopt)->build_and_send([&] { return page_for(outcome); });
  }

 private:
  std::string_view text_at(std::string_view key) const {
    const std::optional<Node> value = args_.node().find(key);
    return value && value->kind() == Kind::text ? value->text() : "";
  }

  const Route& route_;
  std::string client_;
  std::optional<net::Responder> respond_;
  Data args_ = from_json("{}");
  net::Timer deadline_{[this] { finish(no_answer()); }};
};

/// It compares digests, so that the time taken says nothing of the secret.
bool is_authorized(const net::Request& request, const std::string& secret_digest) {
  constexpr std::string_view scheme = "Bearer ";
  return boost::istarts_with(request.authorization, scheme) &&
         digest(request.authorization.substr(scheme.size())) == secret_digest;
}

void serve_api(const LoopParts& parts, const net::Request& request, const net::Responder& respond,
               const std::string& secret_digest) {
  const auto refuse = [&](const Refusal& refusal) { respond(page_for(Outcome::refusal(refusal))); };
  if (!is_authorized(request, secret_digest)) {
    log::warning("admin {} is refused {}, for a wrong secret or none", request.client, quote(request.path));
    return refuse({"unauthorized", "expected the header Authorization: Bearer, with this server's admin secret"});
  }
  const auto* route = std::ranges::find(routes, request.path.substr(api_prefix.size()), &Route::name);
  if (route == routes.end()) return refuse({"no_such_operation", "`parlor admin --help` lists the operations"});
  if (!request.is_post) return refuse({"not_post", "every operation is a POST"});

  const auto call = std::make_shared<Call>(*route, request, respond);
  try {
    route->run(parts, call->read(request.body), [call](const Outcome& outcome) { call->finish(outcome); });
  } catch (const BadValue& error) {
    call->finish(Outcome::refusal(bad_argument(error.what())));
  }
}

void serve_metrics(const LoopParts& parts, const net::Responder& respond) {
  const cluster::Messenger& messenger = parts.messenger();
  const cluster::NodeInfo self{.id = messenger.here().node,
                               .loops = static_cast<std::uint32_t>(messenger.node_bus().messengers.size())};
  const auto fail = [respond](const Outcome& refusal) { respond(page_for(refusal)); };
  gather_figures(parts, {self}, fail, [respond](const std::vector<Figures>& nodes) {
    if (nodes.empty()) return respond({.status = 503, .body = "This node is out of its cluster.\n"});
    respond.build_and_send([&]() -> net::Response {
      return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = as_prometheus_text(nodes.front())};
    });
  });
}

}  // namespace

net::Site site(std::vector<LoopParts> loop_parts, std::string_view secret,
               net::Response (*console_page)(std::string_view path)) {
  for (const LoopParts& parts : loop_parts) {
    answer_for_rooms(parts);
    answer_for_players(parts);
    answer_for_node(parts);
  }
  auto serve = [loop_parts = std::move(loop_parts), secret_digest = digest(secret), console_page](
                   const net::Request& request, const net::Responder& respond) {
    const LoopParts& parts = loop_parts[request.loop.index()];
    if (request.path.starts_with(api_prefix)) return serve_api(parts, request, respond, secret_digest);
    if (request.path == "/metrics") return serve_metrics(parts, respond);
    if (request.path == "/readyz" && !parts.host->ready()) return respond({.status = 503, .body = "not ready\n"});
    respond(request.path == "/healthz" || request.path == "/readyz" ? net::Response{.body = "ok\n"}
                                                                    : console_page(request.path));
  };
  return {.serve = std::move(serve),
          .max_body_bytes = 512 << 10,
          .headers = "X-Frame-Options: DENY\r\nWWW-Authenticate: Bearer\r\n"};
}

}  // namespace parlor::admin
