#include "host/server_core.h"

#include "author/storage.h"
#include "base/log.h"
#include "base/text.h"
#include "games/arpg/arpg.h"
#include "games/doudizhu/doudizhu.h"
#include "games/gomoku/gomoku.h"
#include "games/jungle/jungle.h"
#include "games/relay/relay.h"
#include "host/embedded.h"
#include "lobby/listing.h"
#include "parlor/rules_of.h"
#include "session/enrolment.h"

namespace parlor::host {
namespace {

room::RoomSettings room_settings(const Settings& settings) {
  room::RoomSettings rooms = settings.rooms;
  if (std::ranges::count(settings.dialects, "unet") + std::ranges::count(settings.dialects, "all") > 0)
    rooms.common_rooms.emplace(settings.unet.room, relay::Relay::info.name);
  return rooms;
}

std::vector<cluster::GameVersion> versions_of(const match::Catalog& games) {
  std::vector<cluster::GameVersion> versions;
  for (const auto& [name, rules] : games) versions.push_back({name, rules->info().rules_version});
  return versions;
}

}  // namespace

ServerCore::LoopServices::LoopServices(net::Loop& loop, ServerCore& all, const Settings& settings, Outside& outside)
    : games(all.games_),
      handlers(all.handlers_),
      links(loop, settings.link, all.limiter_, all.online_),
      messenger(loop, all.node_bus_),
      db(loop, outside.database),
      sessions(messenger, all.sessions_, {rooms, usher, matchmaker}, db, handlers,
               {settings.rooms.seat_hold_ms, settings.max_sessions}, all.quotas_, outside.entropy.fork()),
      rooms(messenger, sessions, db, outside.bot_workers, games, room_settings(settings), outside.entropy.fork()),
      usher(messenger, rooms),
      matchmaker(messenger, rooms, settings.bots_after_ms),
      frontend(links, sessions, all.auth_, all.frontends_, settings.max_request_bytes) {
  lobby::offer_listing(messenger, rooms);
}

ServerCore::ServerCore(Outside outside, const Settings& settings, match::Catalog games, author::Directory handlers)
    : games_(std::move(games)),
      handlers_(std::move(handlers)),
      journal_(settings.rooms.journal),
      auth_(outside.hashers, {settings.token_days * day_ms, settings.retention_days * day_ms, settings.hash_cost}),
      quotas_(settings.quotas),
      limiter_(settings.limiter, settings.unthrottled),
      node_bus_(outside.admission ? outside.admission->membership
                                  : cluster::Membership{0, cluster::Map::lone(outside.loops.size())},
                outside.bus) {
  for (net::Loop* loop : outside.loops) loops_.emplace_back(*loop, *this, settings, outside);
  janitor_.emplace(first_loop(), loops_.front().db, settings.retention_days * day_ms, settings.rooms.seat_hold_ms);
  editions_.emplace(first_loop(), loops_.front().db);
  if (!outside.admission) return;
  outside.database.take_ids(outside.admission->first_id);
  const auto unload = [this](const cluster::Shards& shards, net::Loop::Task done) {
    on_each([shards](LoopServices& local, net::Loop::Task then) { local.rooms.unload(shards, std::move(then)); },
            std::move(done));
  };
  lease_keeper_.emplace(first_loop(), node_bus_, outside.database, settings.lease_ms,
                        cluster::LeaseKeeper::ShardCallbacks{std::bind_front(&ServerCore::load, this), unload,
                                                             [this] { expelled_ = true; }});
}

void ServerCore::recover(store::Sql& sql) {
  author::set_up_tables(sql, handlers_.tables());
  store::Transaction transaction(sql, store::Access::write);
  if (journal_) editions_->keep(games_)(sql);
  if (lease_keeper_) {
    session::enrol_lone_sessions(sql, games_);
    return transaction.commit();
  }

  std::unordered_map<MemberId, std::string> room_of;
  std::size_t rooms = 0;
  if (journal_) {
    journal::recover_rooms(sql, games_, [&](journal::Recovered recovered) {
      LoopServices& home = loops_[node_bus_.map()->home_of(recovered.state.data().room).value().loop];
      const match::RoomData& data = home.rooms.adopt(std::move(recovered)).data();
      for (const match::Member& member : data.members) room_of.emplace(member.id, data.room);
      ++rooms;
    });
  }
  for (const store::StoredSession& stored : store::load_sessions(sql)) {
    const auto room = room_of.find(stored.id);
    try {
      loops_.front().sessions.adopt(stored, room == room_of.end() ? std::nullopt : std::optional(room->second));
    } catch (const BadValue& error) {
      log::error("a session cannot be restored, so its client has to sign in again: {}", error.what());
      store::delete_session(sql, stored.id);
    }
  }
  transaction.commit();
  if (rooms > 0) log::info("rooms recovered: {}", rooms);
}

void ServerCore::on_each(const OnLoop& work, net::Loop::Task done) {
  const auto report = [&first = first_loop(), left = std::make_shared<std::size_t>(loops_.size()),
                       done = std::move(done)] {
    first.post([left, done] {
      if (--*left == 0) done();
    });
  };
  for (LoopServices& local : loops_) local.messenger.loop().post([&local, work, report] { work(local, report); });
}

void ServerCore::load(const cluster::Shards& shards, const net::Loop::Task& done) {
  constexpr Millis retry_ms = 250;
  const auto by_loop = std::make_shared<std::vector<journal::RecoveredRooms>>(loops_.size());
  const auto read = [by_loop, shards, games = loops_.front().games](store::Sql& sql) {
    journal::RecoveredRooms all = journal::recover_shards(sql, games, shards);
    const auto part_for = [&](const std::string& room) -> journal::RecoveredRooms& {
      return (*by_loop)[cluster::shard_of(room) % by_loop->size()];
    };
    if (!all.rooms.empty()) log::info("rooms taken over: {}", all.rooms.size());
    for (journal::Recovered& room : all.rooms) part_for(room.state.data().room).rooms.push_back(std::move(room));
    for (const auto& failure : all.failures) part_for(failure.first).failures.insert(failure);
  };
  const auto hand_out = [by_loop, shards](LoopServices& local, const net::Loop::Task& then) {
    local.rooms.load(shards, (*by_loop)[local.messenger.loop().index()]);
    then();
  };
  loops_.front().db.read(read, [=, this](bool was_read) {
    if (was_read) return on_each(hand_out, done);
    load_again_.emplace([=, this] { load(shards, done); }).start(first_loop(), retry_ms);
  });
}

void ServerCore::offer(const std::shared_ptr<const Rules>& rules) {
  const std::string name(rules->info().name);
  const auto take = [this, rules, name](LoopServices& local) {
    std::shared_ptr<const Rules>& current = local.games[name];
    if (current && current->hash() == rules->hash()) return;
    current = rules;
    local.rooms.offer(rules);
    if (local.rooms.loop().index() != 0) return;
    if (lease_keeper_) lease_keeper_->set_games(versions_of(local.games));
    log::info("reloaded the game {}", quote(name));
  };
  const auto spread = [this, take, name](bool stored) {
    if (!stored) return log::error("the new version of {} cannot be stored, so it is not used", quote(name));
    for (LoopServices& local : loops_) local.rooms.loop().post([take, &local] { take(local); });
  };
  loops_.front().rooms.loop().post([this, spread, edition = match::Catalog{{name, rules}}] {
    if (!journal_) return spread(true);
    loops_.front().db.write(editions_->keep(edition), spread);
  });
}

void ServerCore::offer(const author::Directory& handlers) {
  for (LoopServices& local : loops_) local.rooms.loop().post([&local, handlers] { local.handlers = handlers; });
}

void ServerCore::drain() {
  limiter_.draining = true;
  if (lease_keeper_) first_loop().post([this] { lease_keeper_->drain(); });
}

void ServerCore::stop(net::Loop::Task done) {
  limiter_.draining = true;
  first_loop().post([this, done = std::move(done)] {
    if (!lease_keeper_) return save_all(done);
    lease_keeper_->drain([this, done] { save_all([this, done] { lease_keeper_->leave(done); }); });
  });
}

void ServerCore::save_all(net::Loop::Task done) {
  janitor_->stop();
  editions_->stop();
  const auto save = [](LoopServices& local, net::Loop::Task then) {
    local.rooms.stop();
    local.sessions.stop();
    local.links.stop({"shutdown", "the server is stopping"});
    // After the goodbyes are written.
    local.messenger.loop().at_iteration_end([&local, then = std::move(then)] {
      local.sessions.when_rooms_have_answered([&local, then] { local.db.when_idle(then); });
    });
  };
  on_each(save, std::move(done));
}

cluster::NodeInfo node_info_for(std::string host, std::size_t loops, const match::Catalog& games) {
  return {.host = std::move(host), .loops = static_cast<std::uint32_t>(loops), .games = versions_of(games)};
}

match::Catalog built_in_games() {
  match::Catalog games;
  for (const auto& rules : {rules_of<arpg::Arpg>(as_files(arpg_tables())), rules_of<doudizhu::DouDizhu>(),
                            rules_of<gomoku::Gomoku>(), rules_of<jungle::Jungle>(), rules_of<relay::Relay>()}) {
    games.emplace(rules->info().name, rules);
  }
  return games;
}

}  // namespace parlor::host
