#pragma once

#include <deque>

#include "cluster/lease_keeper.h"
#include "frontends/native/frontend.h"
#include "host/settings.h"
#include "journal/rules_archive.h"
#include "services/handlers/handlers.h"
#include "services/stays.h"
#include "services/sweeper.h"

namespace parlor::host {

/// The server without its sockets, threads and disk, so that the simulation can run it too.
class ServerCore {
 public:
  /// What it is given from outside.
  struct Environment {
    std::vector<net::Loop*> loops;
    store::Backend& database;
    net::Workers& hashers;
    net::Workers& bot_workers;
    Random entropy;
    // A node of a cluster has these two.
    cluster::Bus* bus = nullptr;
    std::optional<cluster::Admission> admission{};
    net::HttpClient* http = nullptr;  // A server whose settings allow any origin has this.
  };

  /// What each loop has of its own.
  struct LoopServices {
    LoopServices(net::Loop& loop, ServerCore& core, const Settings& settings, Environment& environment,
                 const match::Catalog& first_games);

    match::Catalog games;  // It is a copy, so that it can change without a lock.
    net::LinkSet links;
    net::ChannelSet channels;
    cluster::Messenger messenger;
    store::DbClient db;
    services::Stays stays;
    session::Sessions sessions;
    room::Rooms rooms;
    services::OutboxReader outbox;
    services::TaskRunner tasks;
    services::LoopContext context;
    native::Frontend frontend;
    std::optional<net::TaskTimer> set_aside_again;
  };

  ServerCore(Environment environment, const Settings& settings, const match::Catalog& games,
             const services::handlers::Directory& handlers = {});

  LoopServices& on(const net::Loop& loop) { return loops_[loop.index()]; }
  services::Registry& registry() { return registry_; }
  const net::ConnectionLimiter& limiter() const { return limiter_; }
  cluster::NodeBus& node_bus() { return node_bus_; }

  /// Call it before the loops start. It brings back what is stored of the shards that this node starts with. That is
  /// all of them on a lone server, and none in a cluster. Throws SqlError.
  void recover(store::Sql& sql);

  // Any thread may call the rest.

  /// Stores this version of a game, and then makes it the one that new rooms get.
  void offer(const std::shared_ptr<const Rules>& rules);
  void offer(const services::handlers::Directory& handlers);

  /// Takes no newcomers from now on, and hands every room over to other nodes, if there are any.
  void drain();
  /// Drains, says goodbye to the clients and saves all. Then it calls `done`, on the first loop.
  void stop(net::Loop::Task done);

  /// Returns whether new players should be sent here.
  bool ready() const { return !limiter_.draining && (!lease_keeper_ || lease_keeper_->ready()); }
  /// Returns whether the cluster has gone on without this node, which can then do nothing more.
  bool expelled() const { return expelled_; }

 private:
  using OnLoop = std::function<void(LoopServices&, net::Loop::Task done)>;

  net::Loop& first_loop() const { return loops_.front().context.loop; }
  /// It starts and ends on the first loop.
  void on_each_loop(const OnLoop& work, net::Loop::Task done);
  void save_all(net::Loop::Task done);

  // server_recovery.cpp has these.
  std::vector<journal::RecoveredRooms> recover_by_loop(store::Sql& sql, const match::Catalog& games,
                                                       const cluster::Shards& shards) const;
  void take_over(const cluster::Shards& shards, const net::Loop::Task& done);
  void hand_over(const cluster::Shards& shards, net::Loop::Task done);

  bool stores_rooms_;
  services::Registry registry_;
  net::ConnectionLimiter limiter_;
  std::atomic<int> online_ = 0;
  net::PerLoop<net::ChannelSet> channel_sets_;
  net::PerLoop<session::Sessions> sessions_;
  cluster::NodeBus node_bus_;
  net::PerLoop<native::Frontend> frontends_;
  std::deque<LoopServices> loops_;
  services::handlers::Handlers& handlers_ = registry_.shared<services::handlers::Handlers>();
  std::atomic<bool> expelled_ = false;

  // These live on the first loop.
  std::optional<services::Sweeper> sweeper_;
  std::optional<journal::RulesArchive> rules_archive_;
  std::optional<cluster::LeaseKeeper> lease_keeper_;
  std::optional<net::TaskTimer> take_over_again_;
};

}  // namespace parlor::host
