#include "services/lobby/pool.h"

#include <algorithm>
#include <span>

namespace parlor::services::lobby {
namespace {

constexpr std::int64_t first_window = 100;
constexpr std::int64_t widening_per_second = 50;

/// All that a pass needs of a ticket, so that sorting stays in the cache.
struct Key {
  std::int64_t rating;
  Millis since;
  std::size_t index;
};

bool are_close_enough(std::span<const Key> by_rating, Millis wait) {
  return by_rating.back().rating - by_rating.front().rating <= first_window + wait * widening_per_second / 1000;
}

/// Returns how many of the first keys make a match now, or 0. A match that is not full has even teams.
std::size_t first_group_size(std::span<const Key> by_rating, const GroupSize& size, Millis now) {
  const std::size_t most = std::min<std::size_t>(size.max, by_rating.size());
  std::size_t best = 0;
  Millis wait = 0;
  for (std::size_t count = 1; count <= most; ++count) {
    wait = std::max(wait, now - by_rating[count - 1].since);
    const auto people = static_cast<int>(count);
    const bool may_start = people == size.max || (size.bots_for(people) == 0 && wait >= size.start_after_ms);
    if (may_start && are_close_enough(by_rating.first(count), wait)) best = count;
  }
  return best;
}

/// The teams take turns to pick the best player who is left, and the order turns round after each round.
void even_out_teams(std::vector<std::size_t>& by_rating, std::size_t teams) {
  std::ranges::reverse(by_rating);
  for (std::size_t round = teams; round + teams <= by_rating.size(); round += 2 * teams)
    std::ranges::reverse(std::span(by_rating).subspan(round, teams));
}

}  // namespace

int GroupSize::bots_for(int people) const {
  const int even = (std::max(people, min) + teams - 1) / teams * teams;
  return std::min(even, max) - people;
}

std::vector<MemberId> Pool::longest_waiting() const {
  std::vector<std::pair<Millis, MemberId>> waits;
  for (const Ticket& ticket : tickets_) waits.emplace_back(ticket.since, ticket.entrant.member);
  std::ranges::sort(waits);
  std::vector<MemberId> members;
  for (const auto& [since, member] : waits) members.push_back(member);
  return members;
}

void Pool::add(Ticket ticket) {
  if (index_of_.emplace(ticket.entrant.member, tickets_.size()).second) tickets_.push_back(std::move(ticket));
}

std::optional<Ticket> Pool::remove(MemberId member) {
  const auto found = index_of_.find(member);
  if (found == index_of_.end()) return std::nullopt;
  std::swap(tickets_[found->second], tickets_.back());
  index_of_[tickets_[found->second].entrant.member] = found->second;
  Ticket removed = std::move(tickets_.back());
  tickets_.pop_back();
  index_of_.erase(member);
  return removed;
}

std::vector<Pool::Group> Pool::pass(Millis now) {
  std::vector<Key> keys;
  keys.reserve(tickets_.size());
  for (const Ticket& ticket : tickets_) keys.push_back({ticket.rating, ticket.since, keys.size()});
  std::ranges::stable_sort(keys, {}, &Key::rating);

  std::vector<Group> groups;
  std::vector<bool> is_matched(tickets_.size());
  std::vector<std::size_t> seating;
  const auto form_group = [&](std::span<const Key> members) {
    seating.clear();
    for (const Key& key : members) seating.push_back(key.index);
    if (size_.teams > 1) {
      even_out_teams(seating, size_.teams);
    } else {
      std::ranges::sort(seating);  // The first seat, which may move first, must not follow from the ratings.
    }
    Group& group = groups.emplace_back();
    group.reserve(seating.size());
    for (const std::size_t index : seating) {
      is_matched[index] = true;
      group.push_back(std::move(tickets_[index].entrant));
    }
  };

  std::vector<Key> open_to_bots;
  for (std::span<const Key> rest = keys; !rest.empty();) {
    const std::size_t count = first_group_size(rest, size_, now);
    if (count > 0) form_group(rest.first(count));
    if (count == 0 && tickets_[rest.front().index].bots_at) open_to_bots.push_back(rest.front());
    rest = rest.subspan(std::max<std::size_t>(count, 1));
  }
  // Someone who would take a bot would rather have a person of any rating.
  for (std::span<const Key> rest = open_to_bots; !rest.empty();) {
    const std::span<const Key> few = rest.first(std::min<std::size_t>(size_.max, rest.size()));
    if (std::ranges::any_of(few, [&](const Key& key) { return tickets_[key.index].bots_at <= now; })) form_group(few);
    rest = rest.subspan(few.size());
  }

  // The remaining tickets are moved up in place, because a new list for each pass would cause page faults.
  index_of_.clear();
  for (std::size_t index = 0; index < tickets_.size(); ++index) {
    if (is_matched[index]) continue;
    const std::size_t place = index_of_.size();
    std::swap(tickets_[place], tickets_[index]);
    index_of_.emplace(tickets_[place].entrant.member, place);
  }
  tickets_.resize(index_of_.size());
  return groups;
}

}  // namespace parlor::services::lobby
