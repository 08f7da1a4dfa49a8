#include "services/lobby/matchmaker.h"

#include <algorithm>

#include "services/ratings/ratings.h"

namespace parlor::services::lobby {
namespace {

constexpr Millis pass_interval_ms = 100;

struct Matched {
  static constexpr std::string_view name = "matched";
  match::PortableSpec spec;
  match::SeatGroup group;
  std::vector<SessionAddress> party;
};
PARLOR_FIELDS(Matched, spec, group, party)

void end_ticket(LoopContext& context, const SessionAddress& holder, const std::string& reason) {
  if (const std::optional<cluster::LoopAddress> place = context.sessions.place_of(holder))
    context.messenger.send(*place, EndTicket{holder, reason});
}

void open_room(LoopContext& context, Matched& matched) {
  const auto on_outcome = [&context, party = matched.party](const Outcome& outcome) {
    if (!outcome.refused) return;
    const std::string reason = decode<Refusal>(outcome.data.node()).code;
    for (const SessionAddress& address : party) end_ticket(context, address, reason);
  };
  context.rooms.open({.party = matched.party, .on_outcome = on_outcome}, std::move(matched.spec),
                     std::move(matched.group));
}

}  // namespace

Matchmaker::Matchmaker(LoopContext& context, Millis bots_after_ms) : context_(context), bots_after_ms_(bots_after_ms) {
  context.messenger.on<EnterQueue>([this](EnterQueue& message, const cluster::Envelope& envelope) {
    if (context_.messenger.is_current(envelope)) enter(message);
  });
  context.messenger.on<LeaveQueue>([this](const LeaveQueue& message, const cluster::Envelope&) { leave(message); });
  context.messenger.on<Matched>([this](Matched& matched, const cluster::Envelope& envelope) {
    if (context_.messenger.is_current(envelope)) open_room(context_, matched);
  });
  context.messenger.on_change([this](const cluster::MapChange&) { queues_.clear(); });
}

void Matchmaker::enter(EnterQueue& message) {
  if (const Verdict refusal = message.spec.resolve(context_.games))
    return end_ticket(context_, message.from, refusal->code);
  const int seats = message.spec.resolved->seats;
  Queue& queue = queues_.try_emplace(message.kind, Queue{message.spec, Pool(seats)}).first->second;
  if (queue.spec.resolved->seats == seats) queue.spec = message.spec;  // Its game may have a new version.

  const Millis since = context_.loop.now() - message.waited_ms;
  queue.pool.add({message.player, message.rating, since,
                  message.allows_bots ? std::optional(since + bots_after_ms_) : std::nullopt});
  queue.holders[message.from.member] = {message.from, std::move(message.spent_lineups)};
  if (!timer_.running()) timer_.start(context_.loop, pass_interval_ms);
}

void Matchmaker::leave(const LeaveQueue& message) {
  const auto queue = queues_.find(message.kind);
  if (queue == queues_.end() || !queue->second.pool.remove(message.from.member)) return;
  queue->second.holders.erase(message.from.member);
  end_ticket(context_, message.from, message.reason);
}

void Matchmaker::match_all() {
  for (auto& [kind, queue] : queues_) {
    for (Pool::Group& group : queue.pool.pass(context_.loop.now())) seat(queue, std::move(group));
  }
  std::erase_if(queues_, [](const auto& entry) { return entry.second.pool.empty(); });
  if (!queues_.empty()) timer_.start(context_.loop, pass_interval_ms);
}

void Matchmaker::seat(Queue& queue, Pool::Group group) {
  Matched matched{queue.spec, {std::move(group)}, {}};
  std::vector<std::string> players;
  std::vector<std::string> spent_lineups;
  for (const match::MatchedPlayer& player : matched.group.players) {
    Holder& holder = queue.holders.at(player.member);
    matched.party.push_back(holder.address);
    players.push_back(player.who.player);
    std::ranges::move(holder.spent_lineups, std::back_inserter(spent_lineups));
    queue.holders.erase(player.member);
  }
  matched.group.rated = std::ranges::count(spent_lineups, ratings::lineup_of(std::move(players))) == 0;

  const std::vector<cluster::LoopAddress>& homes = context_.messenger.homes();
  context_.messenger.send(homes[rooms_made_++ % homes.size()], std::move(matched));
}

}  // namespace parlor::services::lobby
