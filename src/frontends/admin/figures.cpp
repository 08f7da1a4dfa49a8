#include "frontends/admin/figures.h"

namespace parlor::admin {
namespace {

struct Measure {
  static constexpr std::string_view name = "admin.figures";
  using Answer = Figures;
};

Figures figures_of(const LoopParts& parts) {
  const cluster::Messenger& messenger = parts.messenger();
  const cluster::NodeInfo* info = messenger.map().find(messenger.here().node);
  const net::Traffic& traffic = parts.links.traffic();
  const room::Rooms& rooms = parts.rooms();
  const auto is_loaded_here = [&](const cluster::ShardOwner& owner) {
    return owner.node != 0 && owner.node == messenger.here().node && owner.since > 0;
  };
  Figures figures{
      .node = messenger.here().node,
      .host = info ? info->host : "",
      .version = PARLOR_VERSION,
      .ready = parts.host->ready(),
      .cluster_shards = static_cast<std::size_t>(std::ranges::count_if(messenger.map().shards, is_loaded_here)),
      .cluster_renewals = info ? info->beats : 0,
      .cluster_sent_bytes = messenger.node_bus().bytes_sent,
      .cluster_malformed = messenger.node_bus().malformed,
      .loops = 1,
      .links = parts.links.size(),
      .sessions = parts.sessions().all().size(),
      .received_bytes = traffic.received_bytes,
      .sent_bytes = traffic.sent_bytes,
      .link_holds = traffic.holds,
      .udp = parts.channels.counts(),
      .tick_lateness = rooms.context().tick_lag.lateness,
      .commit_time = parts.db().commits().time,
      .commit_failures = parts.db().commits().failures,
      .divergences = rooms.context().frame_counts.divergences,
      .disputed_matches = rooms.context().frame_counts.disputed_matches,
      .hogs = rooms.context().slow_rooms.recent(),
  };
  for (const std::string& frontend : parts.host->frontends())
    figures.doors.push_back({frontend, traffic.links.contains(frontend) ? traffic.links.at(frontend) : 0});
  for (const auto& [game, rules] : rooms.catalog())
    figures.games.push_back({game, static_cast<std::int64_t>(rooms.count_of(game))});
  return figures;
}

template <class Count>
void add_counts(std::vector<Count>& sums, const std::vector<Count>& more, std::string Count::* name,
                std::int64_t Count::* amount) {
  for (const Count& count : more) {
    const auto sum = std::ranges::find(sums, count.*name, name);
    if (sum == sums.end()) {
      sums.push_back(count);
    } else {
      (*sum).*amount += count.*amount;
    }
  }
}

void add_loop(Figures& sums, const Figures& loop) {
  sums.loops += loop.loops;
  add_counts(sums.doors, loop.doors, &FrontendCount::door, &FrontendCount::links);
  add_counts(sums.games, loop.games, &GameCount::game, &GameCount::rooms);
  sums.links += loop.links;
  sums.sessions += loop.sessions;
  sums.received_bytes += loop.received_bytes;
  sums.sent_bytes += loop.sent_bytes;
  sums.link_holds += loop.link_holds;
  sums.udp += loop.udp;
  sums.tick_lateness += loop.tick_lateness;
  sums.commit_time += loop.commit_time;
  sums.commit_failures += loop.commit_failures;
  sums.divergences += loop.divergences;
  sums.disputed_matches += loop.disputed_matches;
  sums.hogs.insert(sums.hogs.end(), loop.hogs.begin(), loop.hogs.end());
}

}  // namespace

void gather_figures(const LoopParts& parts, const std::vector<cluster::NodeInfo>& nodes, const Done& done,
                    const std::function<void(std::vector<Figures>)>& then) {
  std::vector<cluster::LoopAddress> places;
  for (const cluster::NodeInfo& node : nodes) {
    for (std::uint32_t loop = 0; loop < node.loops; ++loop) places.push_back({node.id, loop});
  }
  const auto add_up = [nodes, then](const std::vector<Figures>& loops) {
    std::map<cluster::NodeId, Figures> sums;
    for (const Figures& loop : loops) {
      const auto [sum, is_first] = sums.try_emplace(loop.node, loop);
      if (!is_first) add_loop(sum->second, loop);
    }
    std::vector<Figures> whole;
    for (const cluster::NodeInfo& node : nodes) {
      if (sums[node.id].loops == node.loops) whole.push_back(sums[node.id]);
    }
    then(std::move(whole));
  };
  parts.messenger().ask_each(places, Measure(), later(done, add_up));
}

void answer_for_figures(const LoopParts& parts) {
  parts.messenger().on_question<Measure>([parts](const Measure&, const auto& respond) { respond(figures_of(parts)); });
}

}  // namespace parlor::admin
