#include "admin/figures.h"

namespace parlor::admin {
namespace {

struct Measure {
  static constexpr std::string_view name = "admin.figures";
  using Answer = Figures;
};

Figures figures_of(const Station& station) {
  const cluster::Exchange& exchange = station.exchange();
  const cluster::NodeCard* card = exchange.map().find(exchange.here().node);
  const net::Traffic& traffic = station.links.traffic();
  const room::Rooms& rooms = station.rooms();
  const auto is_loaded_here = [&](const cluster::Tenure& tenure) {
    return tenure.node == exchange.here().node && tenure.since > 0;
  };
  Figures figures{
      .node = exchange.here().node,
      .host = card ? card->host : "",
      .version = PARLOR_VERSION,
      .ready = station.host->ready(),
      .cluster_shards = static_cast<std::size_t>(std::ranges::count_if(exchange.map().shards, is_loaded_here)),
      .cluster_renewals = card ? card->beats : 0,
      .cluster_sent_bytes = exchange.junction().bytes_sent,
      .cluster_malformed = exchange.junction().malformed,
      .loops = 1,
      .links = station.links.size(),
      .sessions = station.sessions.size(),
      .received_bytes = traffic.received_bytes,
      .sent_bytes = traffic.sent_bytes,
      .link_holds = traffic.holds,
      .tick_lateness = rooms.surroundings().arrears.lateness,
      .commit_time = station.desk().commits().time,
      .commit_failures = station.desk().commits().failures,
      .hogs = rooms.surroundings().hogs.recent(),
  };
  for (const std::string& door : station.host->doors())
    figures.doors.push_back({door, traffic.links.contains(door) ? traffic.links.at(door) : 0});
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
  add_counts(sums.doors, loop.doors, &DoorCount::door, &DoorCount::links);
  add_counts(sums.games, loop.games, &GameCount::game, &GameCount::rooms);
  sums.links += loop.links;
  sums.sessions += loop.sessions;
  sums.received_bytes += loop.received_bytes;
  sums.sent_bytes += loop.sent_bytes;
  sums.link_holds += loop.link_holds;
  sums.tick_lateness += loop.tick_lateness;
  sums.commit_time += loop.commit_time;
  sums.commit_failures += loop.commit_failures;
  sums.hogs.insert(sums.hogs.end(), loop.hogs.begin(), loop.hogs.end());
}

}  // namespace

void gather_figures(const Station& station, const std::vector<cluster::NodeCard>& nodes,
                    const std::function<void(std::vector<Figures>)>& then) {
  std::vector<cluster::Place> places;
  for (const cluster::NodeCard& node : nodes) {
    for (std::uint32_t loop = 0; loop < node.loops; ++loop) places.push_back({node.id, loop});
  }
  station.exchange().ask_each(places, Measure(), [nodes, then](const std::vector<Figures>& loops) {
    std::map<cluster::NodeId, Figures> sums;
    for (const Figures& loop : loops) {
      if (const auto [sum, is_first] = sums.try_emplace(loop.node, loop); !is_first) add_loop(sum->second, loop);
    }
    std::vector<Figures> whole;
    for (const cluster::NodeCard& node : nodes) {
      if (sums[node.id].loops == node.loops) whole.push_back(sums[node.id]);
    }
    then(std::move(whole));
  });
}

void answer_for_figures(const Station& station) {
  station.exchange().on_question<Measure>(
      [station](const Measure&, const auto& respond) { respond(figures_of(station)); });
}

}  // namespace parlor::admin
