#pragma once

#include <deque>

#include "app/settings.h"
#include "cluster/steward.h"
#include "native/door.h"
#include "room/edition_keeper.h"
#include "store/janitor.h"

namespace parlor::app {

/// The server without its sockets, threads and disk: one set of services on each of the loops that it is given.
class Services {
 public:
  struct Outside {
    std::vector<net::Loop*> loops;
    store::Backend& database;
    net::Workers& hashers;
    net::Workers& thinkers;
    Random entropy;
    // For a node of a cluster.
    cluster::Bus* bus = nullptr;
    std::optional<cluster::Admission> admission{};
  };

  struct Shard {
    Shard(net::Loop& loop, Services& all, const Settings& settings, Outside& outside);

    // Copies, so that they can change without a lock.
    room::Catalog games;
    author::Directory handlers;

    net::Switchboard switchboard;
    cluster::Exchange exchange;
    store::Desk desk;
    session::Sessions sessions;
    room::Rooms rooms;
    lobby::Usher usher;
    lobby::Matchmaker matchmaker;
    native::Door door;
  };

  Services(Outside outside, const Settings& settings, room::Catalog games, author::Directory handlers = {});

  Shard& on(const net::Loop& loop) { return shards_[loop.index()]; }
  session::Authenticator& auth() { return auth_; }
  const net::Gate& gate() const { return gate_; }

  cluster::Junction& junction() { return junction_; }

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
  bool ready() const { return !gate_.draining && (!steward_ || steward_->ready()); }
  /// Whether the cluster has gone on without this node, which is then of no more use.
  bool expelled() const { return expelled_; }

 private:
  using OnShard = std::function<void(Shard&, net::Loop::Task done)>;

  net::Loop& first_loop() const { return shards_.front().exchange.loop(); }
  /// Starts and ends on the first loop.
  void on_each(const OnShard& work, net::Loop::Task done);
  void load(const cluster::Shards& shards, const net::Loop::Task& done);
  void save_all(net::Loop::Task done);

  room::Catalog games_;  // at the start
  author::Directory handlers_;
  bool journal_;
  session::Authenticator auth_;
  session::Quotas quotas_;
  net::Gate gate_;
  std::atomic<int> online_ = 0;
  net::PerLoop<session::Sessions> sessions_;
  cluster::Junction junction_;
  net::PerLoop<native::Door> doors_;
  std::deque<Shard> shards_;
  std::atomic<bool> expelled_ = false;
  // On the first loop.
  std::optional<store::Janitor> janitor_;
  std::optional<room::EditionKeeper> editions_;
  std::optional<cluster::Steward> steward_;
  std::optional<net::TaskTimer> load_again_;
};

room::Catalog built_in_games();
cluster::NodeCard card_for(std::string host, std::size_t loops, const room::Catalog& games);

}  // namespace parlor::app
