#include "host/server_core.h"

#include "base/log.h"
#include "base/secrets.h"
#include "base/text.h"
#include "games/relay/relay.h"
#include "host/joining.h"
#include "host/service_list.h"

namespace parlor::host {
namespace {

room::RoomSettings room_settings(const Settings& settings) {
  room::RoomSettings rooms = settings.rooms;
  if (std::ranges::count(settings.dialects, "unet") + std::ranges::count(settings.dialects, "all") > 0)
    rooms.common_rooms.emplace(settings.unet.room, relay::Relay::info.name);
  return rooms;
}

services::Settings service_settings(const Settings& settings) {
  return {.token_lifetime_ms = settings.token_days * services::day_ms,
          .retention_ms = settings.retention_days * services::day_ms,
          .bots_after_ms = settings.bots_after_ms,
          .start_after_ms = settings.start_after_ms,
          .hash_cost = settings.hash_cost,
          .quotas = settings.quotas,
          .backend = settings.backend,
          .min_client_version = settings.min_client_version,
          .stores_rooms = settings.rooms.journal};
}

cluster::Membership membership_in(const ServerCore::Environment& environment) {
  if (environment.admission) return environment.admission->membership;
  return {0, cluster::Map::lone(environment.loops.size())};
}

}  // namespace

ServerCore::LoopServices::LoopServices(net::Loop& loop, ServerCore& core, const Settings& settings,
                                       Environment& environment, const match::Catalog& first_games)
    : games(first_games),
      links(loop, settings.link, core.limiter_, core.online_),
      channels(loop, core.channel_sets_, environment.entropy.fork()),
      messenger(loop, core.node_bus_),
      db(loop, environment.database),
      stays(context, core.registry_),
      sessions(messenger, core.sessions_, rooms, db,
               {.linger_ms = settings.rooms.seat_hold_ms,
                .max_sessions = settings.max_sessions,
                .can_move = environment.bus != nullptr},
               environment.entropy.fork()),
      rooms({messenger, sessions, db, environment.bot_workers, stays, games}, room_settings(settings),
            environment.entropy.fork()),
      outbox(loop, db, std::bind_front(&services::Registry::apply, &core.registry_)),
      tasks(messenger, db, std::bind_front(&services::Registry::run_task, &core.registry_, std::ref(context))),
      context{loop,
              messenger,
              db,
              outbox,
              tasks,
              rooms,
              sessions,
              games,
              environment.hashers,
              environment.http,
              environment.entropy.fork()},
      frontend(links, channels, context, core.registry_, core.frontends_, settings.max_request_bytes) {
  rooms.on_announced([this](const std::vector<std::string>& /*quitters*/) { outbox.wake(); });
  core.registry_.start_loop(context);
}

ServerCore::ServerCore(Environment environment, const Settings& settings, const match::Catalog& games,
                       const services::handlers::Directory& handlers)
    : stores_rooms_(settings.rooms.journal),
      registry_(service_settings(settings)),
      limiter_(settings.limiter, settings.unthrottled),
      node_bus_(membership_in(environment), environment.bus) {
  for (const auto& [name, secret] : settings.backend.secrets) hide_secret(secret);
  install_services(registry_);
  for (net::Loop* loop : environment.loops) {
    LoopServices& local = loops_.emplace_back(*loop, *this, settings, environment, games);
    handlers_.set_directory(local.context, handlers);
  }
  sweeper_.emplace(loops_.front().context, registry_);
  rules_archive_.emplace(first_loop(), loops_.front().db);
  if (!environment.admission) return;

  environment.database.take_ids(environment.admission->first_id);
  lease_keeper_.emplace(first_loop(), node_bus_, environment.database, settings.lease_ms,
                        cluster::LeaseKeeper::ShardCallbacks{std::bind_front(&ServerCore::take_over, this),
                                                             std::bind_front(&ServerCore::hand_over, this),
                                                             [this] { expelled_ = true; }});
}

void ServerCore::on_each_loop(const OnLoop& work, net::Loop::Task done) {
  const auto report = [&first = first_loop(), left = std::make_shared<std::size_t>(loops_.size()),
                       done = std::move(done)] {
    first.post([left, done] {
      if (--*left == 0) done();
    });
  };
  for (LoopServices& local : loops_) local.context.loop.post([&local, work, report] { work(local, report); });
}

void ServerCore::offer(const std::shared_ptr<const Rules>& rules) {
  const std::string name(rules->info().name);
  const auto take = [this, rules, name](LoopServices& local) {
    std::shared_ptr<const Rules>& current = local.games[name];
    const bool is_first_loop = local.context.loop.index() == 0;
    if (!current || current->hash() != rules->hash()) {
      current = rules;
      local.rooms.offer(rules);
      if (is_first_loop && lease_keeper_) lease_keeper_->set_games(versions_of(local.games));
    }
    // This is logged for the same version too, because an author who has undone a mistake waits for it.
    if (is_first_loop) log::info({.event = "reloaded", .game = name}, "reloaded the game {}", quote(name));
  };
  const auto spread = [this, take, name](bool stored) {
    if (!stored) return log::error("the new version of {} cannot be stored, so it is not used", quote(name));
    for (LoopServices& local : loops_) local.context.loop.post([take, &local] { take(local); });
  };
  // The journal's lane keeps two quick reloads in their order.
  first_loop().post([this, spread, game = match::Catalog{{name, rules}}] {
    if (!stores_rooms_) return spread(true);
    loops_.front().db.write(rules_archive_->keep(game), spread);
  });
}

void ServerCore::offer(const services::handlers::Directory& handlers) {
  for (LoopServices& local : loops_)
    local.context.loop.post([this, &local, handlers] { handlers_.set_directory(local.context, handlers); });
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
  sweeper_->stop();
  rules_archive_->stop();
  const auto save = [](LoopServices& local, net::Loop::Task then) {
    local.outbox.stop();
    local.tasks.stop();
    local.rooms.stop();
    local.sessions.stop();
    local.links.stop({"shutdown", "the server is stopping"});
    // The goodbyes are written first.
    local.context.loop.at_iteration_end([&local, then = std::move(then)] {
      local.sessions.when_rooms_have_answered([&local, then] { local.db.when_idle(then); });
    });
  };
  on_each_loop(save, std::move(done));
}

}  // namespace parlor::host
