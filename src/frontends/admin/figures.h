#pragma once

#include "frontends/admin/operations.h"

namespace parlor::admin {

/// The admin API and the metrics call a frontend a "door".
struct FrontendCount {
  std::string door;
  std::int64_t links = 0;
};
PARLOR_FIELDS(FrontendCount, door, links)

struct GameCount {
  std::string game;
  std::int64_t rooms = 0;
};
PARLOR_FIELDS(GameCount, game, rooms)

/// The figures of one loop, or their sums over a node. Each loop counts its own, so they need no lock.
struct Figures {
  // These are the same on every loop of a node.
  cluster::NodeId node = 0;
  std::string host{};
  std::string version{};
  bool ready = false;
  std::size_t cluster_shards = 0;
  std::int64_t cluster_renewals = 0;
  std::uint64_t cluster_sent_bytes = 0;
  std::uint64_t cluster_malformed = 0;

  std::size_t loops = 0;
  std::vector<FrontendCount> doors{};
  std::vector<GameCount> games{};
  std::size_t links = 0;
  std::size_t sessions = 0;
  std::int64_t received_bytes = 0;
  std::int64_t sent_bytes = 0;
  std::int64_t link_holds = 0;
  net::DatagramCounts udp{};
  Histogram tick_lateness{};
  Histogram commit_time{};
  std::int64_t commit_failures = 0;
  std::int64_t divergences = 0;
  std::int64_t disputed_matches = 0;
  std::vector<room::SlowRoom> hogs{};  // The admin API calls a slow room a "hog".
};
PARLOR_FIELDS(Figures, node, host, version, ready, cluster_shards, cluster_renewals, cluster_sent_bytes,
              cluster_malformed, loops, doors, games, links, sessions, received_bytes, sent_bytes, link_holds, udp,
              tick_lateness, commit_time, commit_failures, divergences, disputed_matches, hogs)

/// `then` gets the sums of each of these nodes. A node is left out if one of its loops has not answered.
/// `done` hears only of a failure.
void gather_figures(const LoopParts& parts, const std::vector<cluster::NodeInfo>& nodes, const Done& done,
                    const std::function<void(std::vector<Figures>)>& then);
void answer_for_figures(const LoopParts& parts);

}  // namespace parlor::admin
