#include "room/rooms.h"

#include <ranges>

#include "room/refusals.h"

namespace parlor::room {
namespace {

constexpr std::size_t max_id_characters = 32;

std::string private_id(Random& entropy) {
  constexpr std::string_view alphabet = "23456789abcdefghjkmnpqrstuvwxyz";  // none that is misread as another
  std::string id;
  while (id.size() < private_id_length) id += alphabet[entropy.below(static_cast<int>(alphabet.size()))];
  return id;
}

}  // namespace

Rooms::Rooms(cluster::Exchange& exchange, Courier& courier, store::Desk& desk, net::Workers& thinkers,
             const Catalog& catalog, RoomSettings settings, Random entropy)
    : exchange_(exchange),
      catalog_(catalog),
      entropy_(entropy),
      surroundings_{exchange.loop(),
                    exchange,
                    courier,
                    desk,
                    settings,
                    {exchange.loop(), thinkers, settings.bots, entropy_.fork()},
                    [this](Room& room, bool vacant) { set_vacancy(room, vacant); },
                    [this](Room& room, bool shown) { set_listing(room, shown); },
                    [this](const std::string& room) { remove(room); },
                    [this](const std::string& room, const Address& member) { ping(room, member); }} {
  take_letters();
  exchange.on_change([this](const cluster::MapChange&) {
    for (const auto& [id, room] : rooms_) room->review_nodes();
  });
}

void Rooms::create(letters::Create letter) {
  const std::optional<cluster::Place> place =
      letter.room ? exchange_.map().home_of(*letter.room) : place_for_new_room();
  if (place) exchange_.send(*place, std::move(letter));
}

/// Staying here spares its creator the crossing. The other is drawn by lot, or all nodes would rush to the emptiest.
std::optional<cluster::Place> Rooms::place_for_new_room() {
  const std::vector<cluster::Place>& homes = exchange_.homes();
  if (!exchange_.clustered()) return exchange_.here();
  if (homes.empty()) return std::nullopt;
  const cluster::Place other = homes[entropy_.next() % homes.size()];
  const cluster::NodeCard& node = *exchange_.map().find(other.node);
  const bool has_far_fewer = 5 * node.rooms / node.loops + 10 < 4 * std::ssize(rooms_);
  return has_far_fewer || !std::ranges::binary_search(homes, exchange_.here()) ? other : exchange_.here();
}

/// An id of this loop, so that no other can take it meanwhile.
std::optional<std::string> Rooms::unused_id(bool listed) {
  constexpr int collisions_for_another_digit = 8;
  const cluster::Map& map = exchange_.map();
  const auto is_kept = [&](std::size_t shard) { return !given_up_[shard] && map.home_of(shard) == exchange_.here(); };
  if (exchange_.clustered() && std::ranges::none_of(std::views::iota(std::size_t(), cluster::shard_count), is_kept))
    return {};
  std::uint64_t lowest = 100'000;
  for (int collisions = 0;;) {
    std::string id = listed ? std::to_string(lowest + entropy_.next() % (9 * lowest)) : private_id(entropy_);
    if (!is_home_to(id, map.revision)) continue;
    if (!rooms_.contains(id)) return id;
    if (++collisions % collisions_for_another_digit == 0) lowest *= 10;
  }
}

void Rooms::open(const Caller& caller, Order order, Action first) {
  if (const std::optional<std::string> id = unused_id(order.policy.listed))
    open(*id, caller, std::move(order), std::move(first));
}

void Rooms::open(const std::string& id, const Caller& caller, Order order, Action first) {
  const auto refuse = [&](const Refusal& refusal) {
    const Outcome outcome = Outcome::refusal(refusal);
    caller.on_outcome ? caller.on_outcome(outcome) : courier().answer(caller.from, outcome);
  };
  if (stopping_) return;
  if (!is_label(id, max_id_characters)) return refuse(bad_argument("room: expected 1 to 32 printable characters"));
  if (rooms_.contains(id)) return refuse({"room_exists", "that room id is in use"});
  const std::map<std::string, std::string>& common_rooms = surroundings_.settings.common_rooms;
  if (const auto common = common_rooms.find(id); common != common_rooms.end()) {
    if (order.game != common->second) return refuse({"room_exists", "that room id is kept for " + common->second});
    order.policy.has_owner = false;
    order.drawn.reset();
  }
  if (const Verdict refusal = order.draw(catalog_)) return refuse(*refusal);
  Table table(*order.drawn, id, entropy_.fork());
  // A ticket may have waited through a reload. If its kind of room is gone from the new edition, it gets the old.
  const auto newest = catalog_.find(table.info().name);
  if (newest != catalog_.end() && newest->second != table.rules())
    failure_of([&] { table = table.under(newest->second); });
  add(std::move(table), {}).request(caller, std::move(first));
}

bool Rooms::join_vacant(const std::string& kind, const Caller& caller, const Join& join) {
  const auto vacant = vacant_by_kind_.find(kind);
  if (vacant == vacant_by_kind_.end()) return false;
  for (const auto& [id, room] : vacant->second) {
    if (room->would_seat(caller.from.member, join)) return room->request(caller, join), true;
  }
  return false;
}

void Rooms::set_vacancy(Room& room, bool vacant) {
  const TableState& state = room.table().state();
  const auto same_kind = vacant_by_kind_.try_emplace(kind_of(*room.table().rules(), state.options, state.policy)).first;
  if (vacant) {
    same_kind->second.emplace(state.room, &room);
  } else {
    same_kind->second.erase(state.room);
  }
  if (same_kind->second.empty()) vacant_by_kind_.erase(same_kind);
}

void Rooms::set_listing(Room& room, bool shown) {
  const Table& table = room.table();
  auto& listed = by_game_[std::string(table.info().name)];
  if (shown) {
    listed.emplace(table.state().room, &table);
  } else {
    listed.erase(table.state().room);
  }
}

Room& Rooms::add(Table table, Journal journal) {
  const std::string id = table.state().room;
  auto made = std::make_unique<Room>(surroundings_, std::move(table), std::move(journal));
  Room& room = *rooms_.try_emplace(id, std::move(made)).first->second;
  const std::string game(room.table().info().name);
  ++counts_[game];
  ++exchange_.junction().rooms;
  set_listing(room, room.table().state().policy.listed);
  return room;
}

std::size_t Rooms::count_of(const std::string& game) const { return counts_.contains(game) ? counts_.at(game) : 0; }

const Table& Rooms::adopt(Recovered room) {
  Room& adopted = add(std::move(room.table), std::move(room.journal));
  adopted.offer(catalog_.find(adopted.table().info().name)->second);
  return adopted.table();
}

Room* Rooms::find(const std::string& room) const {
  const auto found = rooms_.find(room);
  return found == rooms_.end() ? nullptr : found->second.get();
}

/// A copy, since a room that is called may remove itself.
std::vector<Room*> Rooms::all() const {
  std::vector<Room*> rooms;
  for (const auto& [id, room] : rooms_) rooms.push_back(room.get());
  return rooms;
}

void Rooms::offer(const std::shared_ptr<const Rules>& rules) {
  surroundings_.upgrades_failed_in_a_row.erase(std::string(rules->info().name));
  for (Room* room : all()) {
    if (room->table().info().name == rules->info().name) room->offer(rules);
  }
}

void Rooms::stop() {
  stopping_ = true;
  for (Room* room : all()) room->stop();
}

void Rooms::remove(const std::string& room) {
  const auto found = rooms_.find(room);
  const std::string game(found->second->table().info().name);
  --counts_[game];
  --exchange_.junction().rooms;
  by_game_[game].erase(room);
  rooms_.erase(found);
}

std::vector<const Table*> Rooms::tables_after(const std::optional<std::string>& game, std::string_view after,
                                              std::size_t limit) const {
  std::vector<const Table*> tables;
  for (const auto& [name, rooms] : by_game_) {
    if (game && *game != name) continue;
    auto room = rooms.upper_bound(after);
    for (std::size_t taken = 0; taken < limit && room != rooms.end(); ++taken, ++room) tables.push_back(room->second);
  }
  return tables;
}

}  // namespace parlor::room
