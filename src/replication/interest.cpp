#include "replication/interest.h"

#include <algorithm>
#include <bit>

#include "base/compact_type.h"
#include "replication/view.h"

namespace parlor::replication {
namespace {

constexpr std::size_t max_entity_bytes = 1024;
constexpr std::size_t least_entry_bytes = 3;

}  // namespace

Interest::Interest(const match::RoomState& state)
    : range_(state.info().sight),
      entity_type_(state.rules()->compact_types().entity.value()),
      observers_(state.data().seats) {}

void Interest::update(const match::RoomState& state) {
  ++updates_;
  grid_.clear();
  state.show(*this);
  std::ranges::sort(grid_, {}, [](const Placed& placed) { return std::pair(placed.cell, placed.slot); });
  erase_if(slot_of_, [this](const auto& entry) {
    const bool is_gone = entities_[entry.second].updated_at != updates_;
    if (is_gone) free_slots_.push_back(entry.second);
    return is_gone;
  });
}

void Interest::show(EntityId id, Vec at, Node entity) {
  const auto [entry, is_new] = slot_of_.try_emplace(id);
  if (is_new) {
    if (free_slots_.empty()) {
      free_slots_.push_back(static_cast<Slot>(entities_.size()));
      entities_.emplace_back();
    }
    entry->second = free_slots_.back();
    free_slots_.pop_back();
    entities_[entry->second] = {.id = id};
  }
  Tracked& tracked = entities_[entry->second];
  if (std::exchange(tracked.updated_at, updates_) == updates_) throw std::logic_error("two entities have one id");
  tracked.at = at;
  grid_.push_back({cell_of(at), at, entry->second});
  if (tracked.entries.value() == entity) return;

  if (entity.encoded().size() > max_entity_bytes) throw std::length_error("an entity is above 1 KiB");
  check_game_data(entity);
  if (tracked.history) keep_history(tracked);
  tracked.previous_version = std::exchange(tracked.version, updates_);
  tracked.entries.set(entity);
}

/// Call it before the entity takes a new value.
void Interest::keep_history(Tracked& tracked) const {
  if (tracked.history_used_at < tracked.version) return tracked.history.reset();
  tracked.history->add(tracked.entries.value(), tracked.version);
}

void Interest::look(Seat seat, Vec from) {
  observers_.at(seat).at = from;
  observers_.at(seat).updated_at = updates_;
}

/// Cells are as wide as the range, and numbered row by row.
std::int64_t Interest::cell_of(Vec at) const {
  constexpr std::int64_t origin = 1 << 28;  // This makes every coordinate positive, so that division rounds one way.
  return (origin + at.y) / range_ << 32 | (origin + at.x) / range_;
}

void Interest::write_changes(Seat seat, PatchForm form, std::string& out) {
  Observer& observer = observers_[seat];
  items_.clear();
  const std::size_t departures = std::erase_if(observer.known, [&](const Known& known) {
    const bool leaves = !stays_in_sight(observer, known);
    if (leaves) EntityEntries::write_departure(items_, known.id, form);
    return leaves;
  });
  const std::size_t in_sight = find_due(observer);
  for (Due& due : due_) due.entry = entry_for(observer, due, form);
  keep_to_budget(observer, budget_bytes);

  for (const Due& due : due_) {
    items_ += due.entry;
    note_sent(observer, due).version = entities_[due.slot].version;
  }
  if (observer.known.size() == in_sight) observer.knew_all = updates_;
  if (form == PatchForm::compact) {
    Writer(out).bytes(items_);
  } else {
    Writer(out).list(2 * (departures + due_.size()));
    out += items_;
  }
}

void Interest::write_cumulative(Seat seat, std::uint32_t applied, bool may_be_lost, std::string& out) {
  Observer& observer = observers_[seat];
  take_applied(observer, applied);
  std::erase_if(observer.known, [&](const Known& known) {
    const bool leaves = !stays_in_sight(observer, known);
    if (leaves) observer.departures.push_back({known.id, updates_});
    return leaves;
  });
  const std::size_t in_sight = find_due(observer);
  for (Due& due : due_) due.entry = cumulative_entry_for(observer, due);
  const auto write_departures = [&] {
    items_.clear();
    for (const Departure& departure : observer.departures)
      write_compact_entry(items_, departure.id, CompactAction::remove);
  };
  write_departures();
  constexpr std::size_t head_bytes = 3;
  const std::size_t taken = std::min(out.size() + head_bytes + items_.size(), datagram_budget_bytes / 2);
  keep_to_budget(observer, may_be_lost ? datagram_budget_bytes - taken : budget_bytes);

  // An entity that is back must not leave again with each tick.
  const std::size_t departures = observer.departures.size();
  for (const Due& due : due_) {
    Known& known = note_sent(observer, due);
    known.carried |= 1U;
    if (!due.known)
      std::erase_if(observer.departures, [&](const Departure& departure) { return departure.id == known.id; });
  }
  if (observer.departures.size() < departures) write_departures();
  for (const Due& due : due_) items_ += due.entry;
  if (observer.known.size() == in_sight) observer.knew_all = updates_;
  Writer(out).bytes(items_);
}

inline Interest::Known& Interest::note_sent(Observer& observer, const Due& due) const {
  Known& known = due.known ? observer.known[*due.known] : observer.known.emplace_back();
  known.slot = due.slot;
  known.id = entities_[due.slot].id;
  known.current_at = static_cast<std::uint32_t>(updates_);
  return known;
}

/// An applied tick tells only of the entities that it carried, since the budget may have left out others.
void Interest::take_applied(Observer& observer, std::uint32_t applied) const {
  const auto newest_update_in = [this](std::uint32_t ticks) { return updates_ - 1 - std::countr_zero(ticks); };
  for (Known& known : observer.known) {
    if (const std::uint32_t ticks = known.carried & applied) known.version = newest_update_in(ticks);
    known.carried <<= 1U;
  }
  if (applied == 0) return;
  std::erase_if(observer.departures,
                [&](const Departure& departure) { return departure.since <= newest_update_in(applied); });
}

inline bool Interest::stays_in_sight(const Observer& observer, const Known& known) const {
  const Tracked& tracked = entities_[known.slot];
  return tracked.id == known.id && tracked.updated_at == updates_ && observer.updated_at == updates_ &&
         within(tracked.at, observer.at, range_ + range_ / 8);
}

/// Fills `due_`, and returns how many entities are in sight.
std::size_t Interest::find_due(Observer& observer) {
  ++writes_;
  due_.clear();
  for (std::size_t index = 0; index < observer.known.size(); ++index) {
    Known& known = observer.known[index];
    Tracked& tracked = entities_[known.slot];
    tracked.known_to = writes_;
    if (known.version >= tracked.version) {
      known.current_at = static_cast<std::uint32_t>(updates_);
    } else {
      due_.push_back({known.slot, index});
    }
  }
  const std::size_t changes = due_.size();
  if (observer.updated_at == updates_) find_newcomers(observer);
  return observer.known.size() + due_.size() - changes;
}

void Interest::find_newcomers(const Observer& observer) {
  for (const int rows : {-1, 0, 1}) {
    const std::int64_t middle = cell_of(observer.at + Vec{0, rows * range_});
    auto placed = std::ranges::lower_bound(grid_, middle - 1, {}, &Placed::cell);
    for (; placed != grid_.end() && placed->cell <= middle + 1; ++placed) {
      if (within(placed->at, observer.at, range_) && entities_[placed->slot].known_to != writes_)
        due_.push_back({placed->slot, {}});
    }
  }
}

void Interest::keep_to_budget(const Observer& observer, std::size_t budget) {
  std::size_t owed = 0;
  for (const Due& due : due_) owed += due.entry.size();
  if (owed <= budget) return;

  for (Due& due : due_) {
    const std::int64_t wait =
        static_cast<std::uint32_t>(updates_ - (due.known ? observer.known[*due.known].current_at : observer.knew_all));
    const Vec away = entities_[due.slot].at - observer.at;
    const std::int64_t nearby = range_ / 8;  // All entities that are this near take turns.
    due.rank = (dot(away, away) + nearby * nearby) / (wait * wait);
  }
  const auto last = due_.begin() +
                    std::min<std::ptrdiff_t>(std::ssize(due_), static_cast<std::ptrdiff_t>(budget / least_entry_bytes));
  const auto by_rank = [](const Due& due) { return std::pair(due.rank, due.slot); };
  std::ranges::nth_element(due_, last, {}, by_rank);
  std::ranges::sort(due_.begin(), last, {}, by_rank);
  // The first is always sent, since an entity with many optionals can be above the budget in the compact form.
  std::size_t spent = due_.front().entry.size();
  const auto is_over_budget = [&](const Due& due) { return (spent += due.entry.size()) > budget; };
  due_.erase(std::find_if(due_.begin() + 1, last, is_over_budget), due_.end());
}

std::string_view Interest::entry_for(const Observer& observer, const Due& due, PatchForm form) {
  Tracked& tracked = entities_[due.slot];
  // A seat that has just left the cumulative form may know an entity at no version.
  const std::uint64_t version = due.known ? observer.known[*due.known].version : 0;
  const bool has_previous = version != 0 && version == tracked.previous_version;
  return has_previous ? tracked.entries.change(tracked.id, form, entity_type_)
                      : tracked.entries.whole(tracked.id, form, entity_type_);
}

std::string_view Interest::cumulative_entry_for(const Observer& observer, const Due& due) {
  Tracked& tracked = entities_[due.slot];
  if (!tracked.history) tracked.history = std::make_unique<EntityHistory>();
  tracked.history_used_at = updates_;
  const std::uint64_t base = due.known ? observer.known[*due.known].version : 0;
  const std::string_view change = tracked.history->change(tracked.id, entity_type_, base, tracked.entries.value());
  return change.empty() ? tracked.entries.whole(tracked.id, PatchForm::compact, entity_type_) : change;
}

bool Interest::are_in_sight(Seat one, Seat other) const {
  const auto is_open = [&](Seat seat) { return updates_ > 0 && observers_[seat].updated_at == updates_; };
  return one == other || (is_open(one) && is_open(other) && within(observers_[one].at, observers_[other].at, range_));
}

}  // namespace parlor::replication
