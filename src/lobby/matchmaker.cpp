#include "lobby/matchmaker.h"

#include "store/rating_tables.h"

namespace parlor::lobby {
namespace {

constexpr Millis pass_interval_ms = 100;

struct Matched {
  static constexpr std::string_view name = "matched";
  match::PortableSpec order;
  match::SeatGroup gather;
  std::vector<room::SessionAddress> party;
};
PARLOR_FIELDS(Matched, order, gather, party)

void open_room(room::Rooms& rooms, Matched& matched) {
  const auto on_outcome = [&rooms, party = matched.party](const Outcome& outcome) {
    if (!outcome.refused) return;
    const NoticePtr notice = unqueued(decode<Refusal>(outcome.data.node()).code);
    for (const room::SessionAddress& address : party) rooms.sender().notify(address, notice);
  };
  rooms.open({.party = matched.party, .on_outcome = on_outcome}, std::move(matched.order), std::move(matched.gather));
}

}  // namespace

match::RoomPolicy matchmade(match::RoomPolicy policy) {
  policy.has_owner = false;
  policy.turn_ms = 60'000;
  return policy;
}

Matchmaker::Matchmaker(cluster::Messenger& messenger, room::Rooms& rooms, Millis bots_after_ms)
    : messenger_(messenger), rooms_(rooms), bots_after_ms_(bots_after_ms) {
  messenger.on<Enter>([this](Enter& message, const cluster::Envelope& envelope) {
    if (messenger_.is_current(envelope)) enter(message);
  });
  messenger.on<Withdraw>([this](const Withdraw& message, const cluster::Envelope&) { withdraw(message); });
  messenger.on<Matched>([this](Matched& matched, const cluster::Envelope& envelope) {
    if (messenger_.is_current(envelope)) open_room(rooms_, matched);
  });
  messenger.on_change([this](const cluster::MapChange&) { queues_.clear(); });
}

void Matchmaker::enter(Enter& message) {
  if (const Verdict refusal = message.order.resolve(rooms_.catalog()))
    return rooms_.sender().notify(message.from, unqueued(refusal->code));
  const int seats = message.order.resolved->seats;
  const Millis since = messenger_.loop().now() - message.waited_ms;
  Queue& queue = queues_.try_emplace(message.kind, Queue{message.order, Pool(seats)}).first->second;
  if (queue.order.resolved->seats == seats) queue.order = message.order;  // its game may have a new edition
  queue.pool.add({message.entrant, message.rating, since,
                  message.allows_bots ? std::optional(since + bots_after_ms_) : std::nullopt});
  queue.holders[message.from.member] = {message.from, std::move(message.spent_lineups)};
  if (!timer_.running()) timer_.start(messenger_.loop(), pass_interval_ms);
}

void Matchmaker::withdraw(const Withdraw& message) {
  const auto queue = queues_.find(message.kind);
  if (queue == queues_.end() || !queue->second.pool.remove(message.from.member)) return;
  queue->second.holders.erase(message.from.member);
  rooms_.sender().notify(message.from, unqueued(message.reason));
}

void Matchmaker::pass() {
  for (auto& [kind, queue] : queues_) {
    for (Pool::Group& group : queue.pool.pass(messenger_.loop().now())) seat(queue, std::move(group));
  }
  std::erase_if(queues_, [](const auto& entry) { return entry.second.pool.empty(); });
  if (!queues_.empty()) timer_.start(messenger_.loop(), pass_interval_ms);
}

void Matchmaker::seat(Queue& queue, Pool::Group group) {
  Matched matched{queue.order, {std::move(group)}, {}};
  std::vector<std::string> players;
  std::vector<std::string> spent_lineups;
  for (const match::MatchedPlayer& entrant : matched.gather.players) {
    Holder& holder = queue.holders.at(entrant.member);
    matched.party.push_back(holder.address);
    players.push_back(entrant.who.player);
    std::ranges::move(holder.spent_lineups, std::back_inserter(spent_lineups));
    queue.holders.erase(entrant.member);
  }
  matched.gather.rated = std::ranges::count(spent_lineups, store::lineup_of(std::move(players))) == 0;

  messenger_.send(messenger_.homes()[rooms_made_++ % messenger_.homes().size()], std::move(matched));
}

}  // namespace parlor::lobby
