#include "replication/interest.h"

#include <algorithm>

#include "base/patch.h"
#include "replication/view.h"

namespace parlor::replication {
namespace {

constexpr std::size_t max_entity_bytes = 1024;  // so that any one fits the budget
constexpr std::size_t max_head_bytes = 6;       // an id, and the list around a whole value
constexpr std::size_t least_patch_bytes = 6;

}  // namespace

void Interest::survey(const match::RoomState& state) {
  ++surveys_;
  grid_.clear();
  state.show(*this);
  std::ranges::sort(grid_, {}, [](const Placed& placed) { return std::pair(placed.cell, placed.slot); });
  erase_if(slot_of_, [this](const auto& entry) {
    const bool is_gone = bodies_[entry.second].surveyed != surveys_;
    if (is_gone) free_slots_.push_back(entry.second);
    return is_gone;
  });
}

void Interest::show(EntityId id, Vec at, Node entity) {
  const auto [entry, is_new] = slot_of_.try_emplace(id);
  if (is_new) {
    if (free_slots_.empty()) free_slots_.push_back(static_cast<Slot>(bodies_.size())), bodies_.emplace_back();
    entry->second = free_slots_.back();
    free_slots_.pop_back();
    bodies_[entry->second] = {.id = id};
  }
  Body& body = bodies_[entry->second];
  if (std::exchange(body.surveyed, surveys_) == surveys_) throw std::logic_error("two entities have one id");
  body.at = at;
  grid_.push_back({cell_of(at), at, entry->second});
  if (body.value == entity.encoded()) return;

  if (entity.encoded().size() > max_entity_bytes) throw std::length_error("an entity is above 1 KiB");
  check_game_data(entity);
  body.patch.clear();
  if (!is_new) Writer(body.patch).unsigned_integer(id).value(diff(Node(body.value), entity).node());
  body.previous_version = std::exchange(body.version, surveys_);
  body.value = entity.encoded();
}

void Interest::look(Seat seat, Vec from) {
  eyes_.at(seat).at = from;
  eyes_.at(seat).surveyed = surveys_;
}

/// Cells are as wide as the range, and numbered row by row.
std::int64_t Interest::cell_of(Vec at) const {
  constexpr std::int64_t origin = 1 << 28;  // keeps every coordinate positive, so that division rounds one way
  return (origin + at.y) / range_ << 32 | (origin + at.x) / range_;
}

void Interest::tell(Seat seat, std::string& out) {
  Eye& eye = eyes_[seat];
  ++tellings_;
  due_.clear();
  items_.clear();
  const std::size_t departures = review_known(eye);
  const std::size_t changes = due_.size();
  if (eye.surveyed == surveys_) find_newcomers(eye);
  const std::size_t in_sight = eye.known.size() + due_.size() - changes;
  keep_to_budget(eye);

  for (const Due& due : due_) {
    const Body& body = bodies_[due.slot];
    if (takes_patch(eye, due)) {
      items_ += body.patch;
    } else {
      Writer(items_).unsigned_integer(body.id).list(1).value(Node(body.value));
    }
    const Known current{due.slot, body.id, body.version, surveys_};
    if (due.known) {
      eye.known[*due.known] = current;
    } else {
      eye.known.push_back(current);
    }
  }
  if (eye.known.size() == in_sight) eye.knew_all = surveys_;
  Writer(out).list(2 * (departures + due_.size()));
  out += items_;
}

/// Writes the departures, and returns how many there are.
std::size_t Interest::review_known(Eye& eye) {
  const std::size_t departures = std::erase_if(eye.known, [&](const Known& known) {
    const Body& body = bodies_[known.slot];
    const bool stays = body.id == known.id && body.surveyed == surveys_ && eye.surveyed == surveys_ &&
                       within(body.at, eye.at, range_ + range_ / 8);
    if (!stays) Writer(items_).unsigned_integer(known.id).list(0);
    return !stays;
  });
  for (std::size_t index = 0; index < eye.known.size(); ++index) {
    Known& known = eye.known[index];
    Body& body = bodies_[known.slot];
    body.known_to = tellings_;
    if (known.version == body.version) {
      known.told = surveys_;
    } else {
      due_.push_back({known.slot, index});
    }
  }
  return departures;
}

void Interest::find_newcomers(const Eye& eye) {
  for (const int rows : {-1, 0, 1}) {
    const std::int64_t middle = cell_of(eye.at + Vec{0, rows * range_});
    auto placed = std::ranges::lower_bound(grid_, middle - 1, {}, &Placed::cell);
    for (; placed != grid_.end() && placed->cell <= middle + 1; ++placed) {
      if (within(placed->at, eye.at, range_) && bodies_[placed->slot].known_to != tellings_)
        due_.push_back({placed->slot, {}});
    }
  }
}

void Interest::keep_to_budget(const Eye& eye) {
  std::size_t owed = 0;
  for (const Due& due : due_) owed += cost(eye, due);
  if (owed <= budget_bytes) return;

  for (Due& due : due_) {
    const auto wait = static_cast<std::int64_t>(surveys_ - (due.known ? eye.known[*due.known].told : eye.knew_all));
    const Vec away = bodies_[due.slot].at - eye.at;
    const std::int64_t nearby = range_ / 8;  // all that are this near take turns
    due.rank = (dot(away, away) + nearby * nearby) / (wait * wait);
  }
  const auto last = due_.begin() + std::min<std::ptrdiff_t>(std::ssize(due_), budget_bytes / least_patch_bytes);
  const auto by_rank = [](const Due& due) { return std::pair(due.rank, due.slot); };
  std::ranges::nth_element(due_, last, {}, by_rank);
  std::ranges::sort(due_.begin(), last, {}, by_rank);
  std::size_t spent = 0;
  due_.erase(std::find_if(due_.begin(), last, [&](const Due& due) { return (spent += cost(eye, due)) > budget_bytes; }),
             due_.end());
}

bool Interest::takes_patch(const Eye& eye, const Due& due) const {
  return due.known && eye.known[*due.known].version == bodies_[due.slot].previous_version;
}

std::size_t Interest::cost(const Eye& eye, const Due& due) const {
  const Body& body = bodies_[due.slot];
  return takes_patch(eye, due) ? body.patch.size() : max_head_bytes + body.value.size();
}

bool Interest::are_in_sight(Seat one, Seat other) const {
  const auto is_open = [&](Seat seat) { return surveys_ > 0 && eyes_[seat].surveyed == surveys_; };
  return one == other || (is_open(one) && is_open(other) && within(eyes_[one].at, eyes_[other].at, range_));
}

}  // namespace parlor::replication
