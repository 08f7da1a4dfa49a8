#include "app/services.h"

#include "app/embedded.h"
#include "author/storage.h"
#include "base/log.h"
#include "base/text.h"
#include "games/arpg/arpg.h"
#include "games/doudizhu/doudizhu.h"
#include "games/gomoku/gomoku.h"
#include "games/jungle/jungle.h"
#include "games/relay/relay.h"
#include "lobby/listing.h"
#include "parlor/rules_of.h"
#include "session/enrolment.h"

namespace parlor::app {
namespace {

room::RoomSettings room_settings(const Settings& settings) {
  room::RoomSettings rooms = settings.rooms;
  if (std::ranges::count(settings.dialects, "unet") + std::ranges::count(settings.dialects, "all") > 0)
    rooms.common_rooms.emplace(settings.unet.room, relay::Relay::info.name);
  return rooms;
}

std::vector<cluster::GameVersion> versions_of(const room::Catalog& games) {
  std::vector<cluster::GameVersion> versions;
  for (const auto& [name, rules] : games) versions.push_back({name, rules->info().rules_version});
  return versions;
}

}  // namespace

Services::Shard::Shard(net::Loop& loop, Services& all, const Settings& settings, Outside& outside)
    : games(all.games_),
      handlers(all.handlers_),
      switchboard(loop, settings.link, all.gate_, all.online_),
      exchange(loop, all.junction_),
      desk(loop, outside.database),
      sessions(exchange, all.sessions_, {rooms, usher, matchmaker}, desk, handlers,
               {settings.rooms.seat_hold_ms, settings.max_sessions}, all.quotas_, outside.entropy.fork()),
      rooms(exchange, sessions, desk, outside.thinkers, games, room_settings(settings), outside.entropy.fork()),
      usher(exchange, rooms),
      matchmaker(exchange, rooms, settings.bots_after_ms),
      door(switchboard, sessions, all.auth_, all.doors_, settings.max_request_bytes) {
  lobby::offer_listing(exchange, rooms);
}

Services::Services(Outside outside, const Settings& settings, room::Catalog games, author::Directory handlers)
    : games_(std::move(games)),
      handlers_(std::move(handlers)),
      journal_(settings.rooms.journal),
      auth_(outside.hashers, {settings.token_days * day_ms, settings.retention_days * day_ms, settings.hash_cost}),
      quotas_(settings.quotas),
      gate_(settings.gate, settings.unthrottled),
      junction_(outside.admission ? outside.admission->membership
                                  : cluster::Membership{0, cluster::Map::lone(outside.loops.size())},
                outside.bus) {
  for (net::Loop* loop : outside.loops) shards_.emplace_back(*loop, *this, settings, outside);
  janitor_.emplace(first_loop(), shards_.front().desk, settings.retention_days * day_ms, settings.rooms.seat_hold_ms);
  editions_.emplace(first_loop(), shards_.front().desk);
  if (!outside.admission) return;
  outside.database.take_ids(outside.admission->first_id);
  const auto unload = [this](const cluster::Shards& shards, net::Loop::Task done) {
    on_each([shards](Shard& shard, net::Loop::Task then) { shard.rooms.unload(shards, std::move(then)); },
            std::move(done));
  };
  steward_.emplace(
      first_loop(), junction_, outside.database, settings.lease_ms,
      cluster::Steward::Tenant{std::bind_front(&Services::load, this), unload, [this] { expelled_ = true; }});
}

void Services::recover(store::Sql& sql) {
  author::set_up_tables(sql, handlers_.tables());
  store::Transaction transaction(sql, store::Access::write);
  if (journal_) editions_->keep(games_)(sql);
  if (steward_) {
    session::enrol_lone_sessions(sql, games_);
    return transaction.commit();
  }

  std::unordered_map<room::MemberId, std::string> room_of;
  std::size_t rooms = 0;
  if (journal_) {
    room::recover_rooms(sql, games_, [&](room::Recovered recovered) {
      Shard& home = shards_[junction_.map()->home_of(recovered.table.state().room).value().loop];
      const room::TableState& state = home.rooms.adopt(std::move(recovered)).state();
      for (const room::Member& member : state.members) room_of.emplace(member.id, state.room);
      ++rooms;
    });
  }
  for (const store::StoredSession& stored : store::load_sessions(sql)) {
    const auto room = room_of.find(stored.id);
    try {
      shards_.front().sessions.adopt(stored, room == room_of.end() ? std::nullopt : std::optional(room->second));
    } catch (const BadValue& error) {
      log::error("a session cannot be restored, so its client has to sign in again: {}", error.what());
      store::delete_session(sql, stored.id);
    }
  }
  transaction.commit();
  if (rooms > 0) log::info("rooms recovered: {}", rooms);
}

void Services::on_each(const OnShard& work, net::Loop::Task done) {
  const auto report = [&first = first_loop(), left = std::make_shared<std::size_t>(shards_.size()),
                       done = std::move(done)] {
    first.post([left, done] {
      if (--*left == 0) done();
    });
  };
  for (Shard& shard : shards_) shard.exchange.loop().post([&shard, work, report] { work(shard, report); });
}

void Services::load(const cluster::Shards& shards, const net::Loop::Task& done) {
  constexpr Millis retry_ms = 250;
  const auto by_loop = std::make_shared<std::vector<room::Salvage>>(shards_.size());
  const auto read = [by_loop, shards, games = shards_.front().games](store::Sql& sql) {
    room::Salvage all = room::recover_shards(sql, games, shards);
    const auto part_for = [&](const std::string& room) -> room::Salvage& {
      return (*by_loop)[cluster::shard_of(room) % by_loop->size()];
    };
    if (!all.rooms.empty()) log::info("rooms taken over: {}", all.rooms.size());
    for (room::Recovered& room : all.rooms) part_for(room.table.state().room).rooms.push_back(std::move(room));
    for (const auto& failure : all.failures) part_for(failure.first).failures.insert(failure);
  };
  const auto hand_out = [by_loop, shards](Shard& shard, const net::Loop::Task& then) {
    shard.rooms.load(shards, (*by_loop)[shard.exchange.loop().index()]);
    then();
  };
  shards_.front().desk.read(read, [=, this](bool was_read) {
    if (was_read) return on_each(hand_out, done);
    load_again_.emplace([=, this] { load(shards, done); }).start(first_loop(), retry_ms);
  });
}

void Services::offer(const std::shared_ptr<const Rules>& rules) {
  const std::string name(rules->info().name);
  const auto take = [this, rules, name](Shard& shard) {
    std::shared_ptr<const Rules>& current = shard.games[name];
    if (current && current->edition() == rules->edition()) return;
    current = rules;
    shard.rooms.offer(rules);
    if (shard.rooms.loop().index() != 0) return;
    if (steward_) steward_->set_games(versions_of(shard.games));
    log::info("reloaded the game {}", quote(name));
  };
  const auto spread = [this, take, name](bool stored) {
    if (!stored) return log::error("the new version of {} cannot be stored, so it is not used", quote(name));
    for (Shard& shard : shards_) shard.rooms.loop().post([take, &shard] { take(shard); });
  };
  shards_.front().rooms.loop().post([this, spread, edition = room::Catalog{{name, rules}}] {
    if (!journal_) return spread(true);
    shards_.front().desk.write(editions_->keep(edition), spread);
  });
}

void Services::offer(const author::Directory& handlers) {
  for (Shard& shard : shards_) shard.rooms.loop().post([&shard, handlers] { shard.handlers = handlers; });
}

void Services::drain() {
  gate_.draining = true;
  if (steward_) first_loop().post([this] { steward_->drain(); });
}

void Services::stop(net::Loop::Task done) {
  gate_.draining = true;
  first_loop().post([this, done = std::move(done)] {
    if (!steward_) return save_all(done);
    steward_->drain([this, done] { save_all([this, done] { steward_->leave(done); }); });
  });
}

void Services::save_all(net::Loop::Task done) {
  janitor_->stop();
  editions_->stop();
  const auto save = [](Shard& shard, net::Loop::Task then) {
    shard.rooms.stop();
    shard.sessions.stop();
    shard.switchboard.stop({"shutdown", "the server is stopping"});
    // After the goodbyes are written.
    shard.exchange.loop().at_turn_end([&shard, then = std::move(then)] {
      shard.sessions.when_rooms_have_answered([&shard, then] { shard.desk.when_idle(then); });
    });
  };
  on_each(save, std::move(done));
}

cluster::NodeCard card_for(std::string host, std::size_t loops, const room::Catalog& games) {
  return {.host = std::move(host), .loops = static_cast<std::uint32_t>(loops), .games = versions_of(games)};
}

room::Catalog built_in_games() {
  room::Catalog games;
  for (const auto& rules : {rules_of<arpg::Arpg>(as_files(arpg_tables())), rules_of<doudizhu::DouDizhu>(),
                            rules_of<gomoku::Gomoku>(), rules_of<jungle::Jungle>(), rules_of<relay::Relay>()}) {
    games.emplace(rules->info().name, rules);
  }
  return games;
}

}  // namespace parlor::app
