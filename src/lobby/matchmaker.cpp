#include "lobby/matchmaker.h"

#include "store/rating_tables.h"

namespace parlor::lobby {
namespace {

constexpr Millis pass_interval_ms = 100;

struct Matched {
  static constexpr std::string_view name = "matched";
  room::Order order;
  room::Gather gather;
  std::vector<room::Address> party;
};
PARLOR_FIELDS(Matched, order, gather, party)

void open_room(room::Rooms& rooms, Matched& matched) {
  const auto on_outcome = [&rooms, party = matched.party](const room::Outcome& outcome) {
    if (!outcome.refused) return;
    const room::NoticePtr notice = unqueued(decode<Refusal>(outcome.data.node()).code);
    for (const room::Address& address : party) rooms.courier().notify(address, notice);
  };
  rooms.open({.party = matched.party, .on_outcome = on_outcome}, std::move(matched.order), std::move(matched.gather));
}

}  // namespace

room::RoomPolicy matchmade(room::RoomPolicy policy) {
  policy.has_owner = false;
  policy.turn_ms = 60'000;
  return policy;
}

Matchmaker::Matchmaker(cluster::Exchange& exchange, room::Rooms& rooms, Millis bots_after_ms)
    : exchange_(exchange), rooms_(rooms), bots_after_ms_(bots_after_ms) {
  exchange.on<Enter>([this](Enter& letter, const cluster::Postmark& mark) {
    if (exchange_.is_current(mark)) enter(letter);
  });
  exchange.on<Withdraw>([this](const Withdraw& letter, const cluster::Postmark&) { withdraw(letter); });
  exchange.on<Matched>([this](Matched& matched, const cluster::Postmark& mark) {
    if (exchange_.is_current(mark)) open_room(rooms_, matched);
  });
  exchange.on_change([this](const cluster::MapChange&) { queues_.clear(); });
}

void Matchmaker::enter(Enter& letter) {
  if (const Verdict refusal = letter.order.draw(rooms_.catalog()))
    return rooms_.courier().notify(letter.from, unqueued(refusal->code));
  const int seats = letter.order.drawn->seats;
  const Millis since = exchange_.loop().now() - letter.waited_ms;
  Queue& queue = queues_.try_emplace(letter.kind, Queue{letter.order, Pool(seats)}).first->second;
  if (queue.order.drawn->seats == seats) queue.order = letter.order;  // its game may have a new edition
  queue.pool.add({letter.entrant, letter.rating, since,
                  letter.allows_bots ? std::optional(since + bots_after_ms_) : std::nullopt});
  queue.holders[letter.from.member] = {letter.from, std::move(letter.spent_lineups)};
  if (!timer_.running()) timer_.start(exchange_.loop(), pass_interval_ms);
}

void Matchmaker::withdraw(const Withdraw& letter) {
  const auto queue = queues_.find(letter.kind);
  if (queue == queues_.end() || !queue->second.pool.remove(letter.from.member)) return;
  queue->second.holders.erase(letter.from.member);
  rooms_.courier().notify(letter.from, unqueued(letter.reason));
}

void Matchmaker::pass() {
  for (auto& [kind, queue] : queues_) {
    for (Pool::Group& group : queue.pool.pass(exchange_.loop().now())) seat(queue, std::move(group));
  }
  std::erase_if(queues_, [](const auto& entry) { return entry.second.pool.empty(); });
  if (!queues_.empty()) timer_.start(exchange_.loop(), pass_interval_ms);
}

void Matchmaker::seat(Queue& queue, Pool::Group group) {
  Matched matched{queue.order, {std::move(group)}, {}};
  std::vector<std::string> players;
  std::vector<std::string> spent_lineups;
  for (const room::Entrant& entrant : matched.gather.players) {
    Holder& holder = queue.holders.at(entrant.member);
    matched.party.push_back(holder.address);
    players.push_back(entrant.who.player);
    std::ranges::move(holder.spent_lineups, std::back_inserter(spent_lineups));
    queue.holders.erase(entrant.member);
  }
  matched.gather.rated = std::ranges::count(spent_lineups, store::lineup_of(std::move(players))) == 0;

  exchange_.send(exchange_.homes()[rooms_made_++ % exchange_.homes().size()], std::move(matched));
}

}  // namespace parlor::lobby
