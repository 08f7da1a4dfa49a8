#include "account/leaderboard.h"
#include "frontends/native/route.h"
#include "lobby/listing.h"

namespace parlor::native {
namespace {

struct QueueArgs {
  std::string game;
  std::optional<Data> options;
  std::optional<Millis> turn_ms;
  std::optional<bool> bots;
};
PARLOR_FIELDS(QueueArgs, game, options, turn_ms, bots)

void list(const Request& request, const lobby::ListQuery& query) {
  lobby::list_rooms(request.session.home().messenger(), query,
                    [&session = request.session](Outcome page) { session.finish(std::move(page)); });
}

void join_or_create(const Request& request, const match::RoomRequest& wanted) {
  request.session.join_or_create(wanted);
}

void join_queue(const Request& request, const QueueArgs& args) {
  request.session.join_queue({args.game, args.options, args.turn_ms}, args.bots == true);
}

void leave_queue(const Request& request, const NoArgs&) { request.session.leave_queue(); }

void top(const Request& request, const account::BoardQuery& args) {
  request.session.query([query = account::BoardQuery{.game = args.game, .limit = args.limit}](store::Sql& sql) {
    return account::leaderboard(sql, query);
  });
}

void around(const Request& request, const account::BoardQuery& args) {
  account::BoardQuery query = args;
  if (!query.player) query.player = own_player(request);
  if (query.player) request.session.query([query](store::Sql& sql) { return account::leaderboard(sql, query); });
}

}  // namespace

std::span<const Route> lobby_routes() {
  static constexpr std::array routes{
      route<list>("room.list"),        route<join_or_create>("room.join_or_create"),
      route<join_queue>("queue.join"), route<leave_queue>("queue.leave"),
      route<top>("leaderboard.top"),   route<around>("leaderboard.around"),
  };
  return routes;
}

}  // namespace parlor::native
