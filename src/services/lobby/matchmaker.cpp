#include "services/lobby/matchmaker.h"

#include <algorithm>

#include "services/ratings/ratings.h"

namespace parlor::services::lobby {
namespace {

constexpr Millis pass_interval_ms = 100;
constexpr Millis search_interval_ms = 500;

/// A match that others can join later need not wait for them.
GroupSize group_size_of(const match::RoomSpec& spec, Millis start_after_ms) {
  const Info& game = spec.rules->info();
  const int fewest_of_game = game.drop_in ? 1 : spec.seats.max;
  const int fewest = spec.seats.min > 0 ? spec.seats.min : fewest_of_game;
  return {.max = spec.seats.max,
          .min = std::min(std::max(fewest, 2), spec.seats.max),  // Nobody queues to play alone.
          .teams = std::max(spec.teams(), 1),
          .start_after_ms = game.takes_late_joins() ? std::min(start_after_ms, search_interval_ms) : start_after_ms};
}

}  // namespace

Matchmaker::Matchmaker(LoopContext& context, QueueWaits waits) : context_(context), waits_(waits) {
  context.messenger.on<EnterQueue>([this](EnterQueue& message, const cluster::Envelope& envelope) {
    if (context_.messenger.is_current(envelope)) enter(message);
  });
  context.messenger.on<LeaveQueue>([this](const LeaveQueue& message, const cluster::Envelope&) { leave(message); });
  context.messenger.on_change([this](const cluster::MapChange&) { queues_.clear(); });
}

void Matchmaker::enter(EnterQueue& message) {
  if (const Verdict refusal = message.spec.resolve(context_.games))
    return send_to_holder(context_, EndTicket{message.from, {refusal->code}});
  const GroupSize size = group_size_of(*message.spec.resolved, waits_.start_after_ms);
  Queue& queue = queues_.try_emplace(message.kind, Queue{message.spec, Pool(size)}).first->second;
  if (queue.pool.size() == size) queue.spec = message.spec;  // Its game may have a new version.

  const Millis since = context_.loop.now() - message.waited_ms;
  queue.pool.add({message.player, message.rating, since,
                  message.allows_bots ? std::optional(since + waits_.bots_after_ms) : std::nullopt});
  queue.holders[message.from.member] = {message.from, std::move(message.spent_lineups), std::move(message.refused_by)};
  queue.next_search_at = 0;
  if (!timer_.running()) timer_.start(context_.loop, pass_interval_ms);
}

void Matchmaker::leave(const LeaveQueue& message) {
  const auto queue = queues_.find(message.kind);
  if (queue == queues_.end() || !queue->second.pool.remove(message.from.member)) return;
  queue->second.holders.erase(message.from.member);
  send_to_holder(context_, EndTicket{message.from, {message.reason}});
}

void Matchmaker::match_all() {
  for (auto& [kind, queue] : queues_) {
    if (!queue.spec.resolved->rules->info().takes_late_joins()) {
      form_matches(queue);
    } else if (!queue.search && queue.next_search_at <= context_.loop.now()) {
      search_free_seats(kind);
    }
  }
  std::erase_if(queues_, [](const auto& entry) { return entry.second.pool.empty(); });
  if (!queues_.empty()) timer_.start(context_.loop, pass_interval_ms);
}

void Matchmaker::search_free_seats(const std::string& kind) {
  Queue& queue = queues_.at(kind);
  queue.search = std::make_shared<bool>();
  queue.next_search_at = context_.loop.now() + search_interval_ms;
  const auto go_on = [this, &queue,
                      search = std::weak_ptr(queue.search)](const std::vector<std::vector<FreeSeats>>& found) {
    if (search.expired()) return;
    queue.search.reset();
    for (const std::vector<FreeSeats>& rooms : found) fill_free_seats(queue, rooms);
    form_matches(queue);
  };
  context_.messenger.ask_each(context_.messenger.homes(), FindFreeSeats{queue.spec.game, kind}, go_on);
}

void Matchmaker::fill_free_seats(Queue& queue, const std::vector<FreeSeats>& rooms) {
  if (rooms.empty()) return;
  std::vector<MemberId> members = queue.pool.longest_waiting();
  for (const FreeSeats& free : rooms) {
    const std::optional<cluster::LoopAddress> home = context_.messenger.map().home_of(free.room);
    const auto may_try = [&](MemberId member) {
      return std::ranges::count(queue.holders.at(member).refused_by, free.room) == 0;
    };
    for (int seat = 0; home && seat < free.count; ++seat) {
      const auto next = std::ranges::find_if(members, may_try);
      if (next == members.end()) break;
      Backfill message{free.room, queue.pool.remove(*next).value().entrant, queue.holders.at(*next).address};
      queue.holders.erase(*next);
      members.erase(next);
      context_.messenger.send(*home, std::move(message));
    }
  }
}

void Matchmaker::form_matches(Queue& queue) {
  for (Pool::Group& group : queue.pool.pass(context_.loop.now())) seat(queue, std::move(group));
}

void Matchmaker::seat(Queue& queue, Pool::Group group) {
  Matched matched{queue.spec, {std::move(group)}, {}};
  matched.group.bots = queue.pool.size().bots_for(static_cast<int>(matched.group.players.size()));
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
