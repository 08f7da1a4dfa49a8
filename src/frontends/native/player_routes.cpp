#include "account/records.h"
#include "account/saves.h"
#include "frontends/native/route.h"

namespace parlor::native {
namespace {

using store::Sql;

struct ProfileArgs {
  std::optional<std::string> player;
};
PARLOR_FIELDS(ProfileArgs, player)

void profile(const Request& request, const ProfileArgs& args) {
  const std::optional<std::string> player = args.player ? args.player : own_player(request);
  if (!player) return;
  const auto& self = request.session.identity();
  const auto name = self && self->who.player == player ? std::optional(self->who.name) : std::nullopt;
  request.session.query([player, name](Sql& sql) { return account::profile(sql, *player, name); });
}

void history(const Request& request, const account::HistoryQuery& args) {
  account::HistoryQuery query = args;
  if (!query.player) query.player = own_player(request);
  if (query.player) request.session.query([query](Sql& sql) { return account::history(sql, query); });
}

void replay(const Request& request, const account::ReplayQuery& query) {
  request.session.query([query](Sql& sql) { return account::replay(sql, query); });
}

void list_saves(const Request& request, const NoArgs&) {
  if (const auto player = own_player(request)) {
    request.session.query([player](Sql& sql) { return account::list_saves(sql, *player); });
  }
}

void get_save(const Request& request, const account::SlotArgs& args) {
  if (const auto player = own_player(request)) {
    request.session.query([player, args](Sql& sql) { return account::get_save(sql, *player, args.slot); });
  }
}

void put_save(const Request& request, const account::PutArgs& args) {
  if (const auto player = own_player(request)) {
    const Millis now = request.link.loop().unix_time();
    request.session.transact([player, args, now, take_space = request.session.space_taker()](Sql& sql, auto&) {
      return account::put_save(sql, *player, args, now, take_space);
    });
  }
}

void delete_save(const Request& request, const account::SlotArgs& args) {
  if (const auto player = own_player(request)) {
    request.session.transact([player, args](Sql& sql, auto&) { return account::delete_save(sql, *player, args); });
  }
}

}  // namespace

std::span<const Route> player_routes() {
  static constexpr std::array routes{
      route<profile>("player.profile"),  route<history>("player.history"), route<replay>("match.replay"),
      route<list_saves>("save.list"),    route<get_save>("save.get"),      route<put_save>("save.put"),
      route<delete_save>("save.delete"),
  };
  return routes;
}

}  // namespace parlor::native
