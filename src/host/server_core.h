#pragma once

#include <deque>

#include "cluster/lease_keeper.h"
#include "frontends/native/frontend.h"
#include "host/settings.h"
#include "journal/rules_archive.h"
#include "store/janitor.h"

namespace parlor::host {

/// The server without its sockets, threads and disk: one set of services on each of the loops that it is given.
class ServerCore {
 public:
  struct Outside {
    std::vector<net::Loop*> loops;
    store::Backend& database;
    net::Workers& hashers;
    net::Workers& bot_workers;
    Random entropy;
    // For a node of a cluster.
    cluster::Bus* bus = nullptr;
    std::optional<cluster::Admission> admission{};
  };

  struct LoopServices {
    LoopServices(net::Loop& loop, ServerCore& all, const Settings& settings, Outside& outside);

    // Copies, so that they can change without a lock.
    match::Catalog games;
    author::Directory handlers;

    net::LinkSet links;
    cluster::Messenger messenger;
    store::DbClient db;
    session::Sessions sessions;
    room::Rooms rooms;
    lobby::Usher usher;
    lobby::Matchmaker matchmaker;
    native::Frontend frontend;
  };

  ServerCore(Outside outside, const Settings& settings, match::Catalog games, author::Directory handlers = {});

  LoopServices& on(const net::Loop& loop) { return loops_[loop.index()]; }
  session::Authenticator& auth() { return auth_; }
  const net::ConnectionLimiter& limiter() const { return limiter_; }

  cluster::NodeBus& node_bus() { return node_bus_; }

  /// Before the loops start: brings back the stored rooms and sessions, which in a cluster come later. Throws SqlError.
  void recover(store::Sql& sql);
  /// From any thread: stores this edition of a game, and then makes it the one that new rooms get.
  void offer(const std::shared_ptr<const Rules>& rules);
  void offer(const author::Directory& handlers);
  /// From any thread: takes no newcomers from now on, and in a cluster hands every room over.
  void drain();
  /// From any thread: drains, says goodbye to the clients and saves all. Then it calls `done`, on the first loop.
  void stop(net::Loop::Task done);

  // From any thread.
  /// Whether newcomers should be sent here.
  bool ready() const { return !limiter_.draining && (!lease_keeper_ || lease_keeper_->ready()); }
  /// Whether the cluster has gone on without this node, which is then of no more use.
  bool expelled() const { return expelled_; }

 private:
  using OnLoop = std::function<void(LoopServices&, net::Loop::Task done)>;

  net::Loop& first_loop() const { return loops_.front().messenger.loop(); }
  /// Starts and ends on the first loop.
  void on_each(const OnLoop& work, net::Loop::Task done);
  void load(const cluster::Shards& shards, const net::Loop::Task& done);
  void save_all(net::Loop::Task done);

  match::Catalog games_;  // at the start
  author::Directory handlers_;
  bool journal_;
  session::Authenticator auth_;
  session::Quotas quotas_;
  net::ConnectionLimiter limiter_;
  std::atomic<int> online_ = 0;
  net::PerLoop<session::Sessions> sessions_;
  cluster::NodeBus node_bus_;
  net::PerLoop<native::Frontend> frontends_;
  std::deque<LoopServices> loops_;
  std::atomic<bool> expelled_ = false;
  // On the first loop.
  std::optional<store::Janitor> janitor_;
  std::optional<journal::RulesArchive> editions_;
  std::optional<cluster::LeaseKeeper> lease_keeper_;
  std::optional<net::TaskTimer> load_again_;
};

match::Catalog built_in_games();
cluster::NodeInfo node_info_for(std::string host, std::size_t loops, const match::Catalog& games);

}  // namespace parlor::host
