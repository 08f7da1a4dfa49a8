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

bool are_close_enough(std::span<const Key> by_rating, Millis now) {
  const Millis longest_wait = now - std::ranges::min(by_rating, {}, &Key::since).since;
  return by_rating.back().rating - by_rating.front().rating <= first_window + longest_wait * widening_per_second / 1000;
}

}  // namespace

void Pool::add(Ticket ticket) {
  if (index_of_.emplace(ticket.entrant.member, tickets_.size()).second) tickets_.push_back(std::move(ticket));
}

bool Pool::remove(MemberId member) {
  const auto found = index_of_.find(member);
  if (found == index_of_.end()) return false;
  std::swap(tickets_[found->second], tickets_.back());
  index_of_[tickets_[found->second].entrant.member] = found->second;
  tickets_.pop_back();
  index_of_.erase(member);
  return true;
}

std::vector<Pool::Group> Pool::pass(Millis now) {
  std::vector<Key> keys;
  keys.reserve(tickets_.size());
  for (const Ticket& ticket : tickets_) keys.push_back({ticket.rating, ticket.since, keys.size()});
  std::ranges::stable_sort(keys, {}, &Key::rating);

  constexpr std::size_t waits = SIZE_MAX;
  std::vector<std::size_t> group_of(tickets_.size(), waits);
  std::size_t group_count = 0;
  const auto form_group = [&](std::span<const Key> members) {
    for (const Key& key : members) group_of[key.index] = group_count;
    ++group_count;
  };

  std::vector<Key> open_to_bots;
  for (std::span<const Key> rest = keys; !rest.empty();) {
    const bool matched = rest.size() >= seats_ && are_close_enough(rest.first(seats_), now);
    if (matched) form_group(rest.first(seats_));
    if (!matched && tickets_[rest.front().index].bots_at) open_to_bots.push_back(rest.front());
    rest = rest.subspan(matched ? seats_ : 1);
  }
  // Someone who would take a bot would rather have a person of any rating.
  for (std::span<const Key> rest = open_to_bots; !rest.empty();) {
    const std::span<const Key> few = rest.first(std::min(seats_, rest.size()));
    if (std::ranges::any_of(few, [&](const Key& key) { return tickets_[key.index].bots_at <= now; })) form_group(few);
    rest = rest.subspan(few.size());
  }

  std::vector<Group> groups(group_count);
  for (Group& group : groups) group.reserve(seats_);
  // The remaining tickets are moved up in place, because a new list for each pass would cause page faults.
  index_of_.clear();
  for (std::size_t index = 0; index < tickets_.size(); ++index) {
    if (group_of[index] == waits) {
      const std::size_t place = index_of_.size();
      std::swap(tickets_[place], tickets_[index]);
      index_of_.emplace(tickets_[place].entrant.member, place);
    } else {
      groups[group_of[index]].push_back(std::move(tickets_[index].entrant));
    }
  }
  tickets_.resize(index_of_.size());
  return groups;
}

}  // namespace parlor::services::lobby
