#include "frontends/dialects/jungle/directory.h"

#include <algorithm>

#include "frontends/dialects/jungle/frames.h"

namespace parlor::dialects::jungle {
namespace {

using Entries = std::vector<Directory::Entry>;

constexpr std::size_t most_listed = (max_text_size + 1) / std::string_view("1,a,0,0|").size();

struct Reserve {
  static constexpr std::string_view name = "jungle.reserve";
  using Answer = Entries;  // It has one room, or none.
  UserId owner = 0;
  Card guest;
  cluster::NodeId guests_node = 0;
};
PARLOR_FIELDS(Reserve, owner, guest, guests_node)

struct Unlist {
  static constexpr std::string_view name = "jungle.unlist";
  Directory::Entry entry;
  bool reopens = false;
};
PARLOR_FIELDS(Unlist, entry, reopens)

struct ListWaiting {
  static constexpr std::string_view name = "jungle.list";
  using Answer = Entries;
};

Entries oldest_first(std::vector<Entries> answers) {
  Entries all;
  for (Entries& entries : answers) std::ranges::move(entries, std::back_inserter(all));
  std::ranges::sort(all, {}, &Directory::Entry::serial);
  all.resize(std::min(all.size(), most_listed));
  return all;
}

/// Any loop of a node can handle the message, so use this loop if it is on the right node.
cluster::LoopAddress nearest(const cluster::Messenger& messenger, cluster::LoopAddress place) {
  return place.node == messenger.here().node ? messenger.here() : place;
}

}  // namespace

void Directory::register_messages(cluster::Messenger& messenger) {
  messenger.on_question<Reserve>([this](const Reserve& asked, const auto& respond) {
    respond(take_seat(asked.owner, asked.guest, asked.guests_node));
  });
  messenger.on_question<ListWaiting>([this](const ListWaiting&, const auto& respond) { respond(oldest_waiting()); });
  messenger.on<Unlist>(
      [this](const Unlist& message, const cluster::Envelope&) { withdraw(message.entry, message.reopens); });
  messenger.on_change(
      [this, &messenger](const cluster::MapChange&) { drop_guests_outside(*messenger.node_bus().map()); });
}

void Directory::reserve(cluster::Messenger& messenger, UserId owner, const Card& guest,
                        std::function<void(const std::optional<Entry>&)> then) {
  messenger.ask_each(messenger.one_loop_a_node(), Reserve{owner, guest, messenger.here().node},
                     [then = std::move(then)](std::vector<Entries> answers) {
                       const Entries found = oldest_first(std::move(answers));
                       then(found.empty() ? std::nullopt : std::optional(found.back()));
                     });
}

void Directory::release(cluster::Messenger& messenger, const Entry& entry) {
  messenger.send(nearest(messenger, entry.place), Unlist{entry, true});
}

void Directory::remove(cluster::Messenger& messenger, const Entry& entry) {
  messenger.send(nearest(messenger, entry.place), Unlist{entry, false});
}

void Directory::list_owners(cluster::Messenger& messenger, std::function<void(const std::vector<Card>&)> then) {
  messenger.ask_each(messenger.one_loop_a_node(), ListWaiting(),
                     [then = std::move(then)](std::vector<Entries> answers) {
                       std::vector<Card> owners;
                       for (Entry& entry : oldest_first(std::move(answers))) owners.push_back(std::move(entry.owner));
                       then(owners);
                     });
}

void Directory::add(const Entry& entry) {
  const std::scoped_lock lock(mutex_);
  if (const auto earlier = rooms_.find(entry.owner.id); earlier != rooms_.end())
    waiting_.erase(earlier->second.entry.serial);
  rooms_[entry.owner.id] = {entry};
  waiting_.emplace(entry.serial, entry.owner.id);
}

std::optional<Card> Directory::guest_of(UserId owner) const {
  const std::scoped_lock lock(mutex_);
  const auto found = rooms_.find(owner);
  return found == rooms_.end() ? std::nullopt : found->second.entry.guest;
}

Entries Directory::take_seat(UserId owner, const Card& guest, cluster::NodeId guests_node) {
  const std::scoped_lock lock(mutex_);
  const auto found = rooms_.find(owner);
  if (found == rooms_.end()) return {};
  Slot& slot = found->second;
  const Entry before = slot.entry;
  if (!before.guest) {
    slot.entry.guest = guest;
    slot.guests_node = guests_node;
  }
  waiting_.erase(before.serial);
  return {before};
}

void Directory::withdraw(const Entry& entry, bool reopens) {
  const std::scoped_lock lock(mutex_);
  const auto found = rooms_.find(entry.owner.id);
  if (found == rooms_.end() || found->second.entry.serial != entry.serial) return;
  found->second.entry.guest.reset();
  if (reopens) {
    waiting_.emplace(entry.serial, entry.owner.id);
  } else {
    waiting_.erase(entry.serial);
  }
  if (!reopens) rooms_.erase(found);
}

Entries Directory::oldest_waiting() const {
  const std::scoped_lock lock(mutex_);
  Entries entries;
  for (auto room = waiting_.begin(); room != waiting_.end() && entries.size() < most_listed; ++room)
    entries.push_back(rooms_.at(room->second).entry);
  return entries;
}

void Directory::drop_guests_outside(const cluster::Map& map) {
  const std::scoped_lock lock(mutex_);
  for (auto& [owner, slot] : rooms_) {
    if (!slot.entry.guest || map.find(slot.guests_node)) continue;
    slot.entry.guest.reset();
    waiting_.emplace(slot.entry.serial, owner);
  }
}

}  // namespace parlor::dialects::jungle
