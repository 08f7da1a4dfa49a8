#include "room/registry/rooms.h"

#include <fmt/core.h>

#include <ranges>

#include "protocol/refusals.h"

namespace parlor::room {
namespace {

constexpr std::size_t max_id_characters = 32;

std::string private_id(Random& entropy) {
  constexpr std::string_view alphabet = "23456789abcdefghjkmnpqrstuvwxyz";  // No two of these characters look alike.
  std::string id;
  while (id.size() < match::private_id_length) id += alphabet[entropy.below(static_cast<int>(alphabet.size()))];
  return id;
}

std::string vacancy_key(const std::string& kind, const Rules& rules, Vacancy vacancy) {
  return fmt::format("{} {} {}", static_cast<int>(vacancy), rules.hash(), kind);
}

}  // namespace

Rooms::Rooms(const Parts& parts, const RoomSettings& settings, Random entropy)
    : messenger_(parts.messenger),
      catalog_(parts.games),
      entropy_(entropy),
      context_{.owner = *this,
               .loop = messenger_.loop(),
               .messenger = messenger_,
               .sender = parts.sender,
               .db = parts.db,
               .hooks = parts.hooks,
               .settings = settings,
               .journal = {messenger_.loop(), parts.db.backend(),
                           std::bind_front(&SeatHooks::has_result_hook, &parts.hooks), settings.journal},
               .bots = {messenger_.loop(), parts.bot_workers, settings.bots, entropy_.fork()},
               .entropy = entropy_.fork()} {
  register_messages();
  messenger_.on_change([this](const cluster::MapChange&) {
    for (const auto& [id, room] : rooms_) room->drop_stranded_members();
  });
}

void Rooms::create(messages::Create message) {
  const std::optional<cluster::LoopAddress> place =
      message.room ? messenger_.map().home_of(*message.room) : place_for_new_room();
  if (place) messenger_.send(*place, std::move(message));
}

/// A room on this loop saves its creator the messages between loops. The other candidate is chosen at random, or else
/// all nodes would choose the emptiest one at once.
std::optional<cluster::LoopAddress> Rooms::place_for_new_room() {
  const std::vector<cluster::LoopAddress>& homes = messenger_.homes();

  if (homes.empty()) return std::nullopt;
  const cluster::LoopAddress other = homes[entropy_.next() % homes.size()];
  const cluster::NodeInfo& node = *messenger_.map().find(other.node);
  const bool has_far_fewer =
      other.node != messenger_.here().node && 5 * node.rooms / node.loops + 10 < 4 * std::ssize(rooms_);
  return has_far_fewer || !std::ranges::binary_search(homes, messenger_.here()) ? other : messenger_.here();
}

/// Returns an id that belongs to this loop, so that no other loop can take it meanwhile.
std::optional<std::string> Rooms::unused_id(bool listed) {
  constexpr int collisions_for_another_digit = 8;
  const cluster::Map& map = messenger_.map();
  const auto is_kept = [&](std::size_t shard) { return !given_up_[shard] && map.home_of(shard) == messenger_.here(); };
  if (std::ranges::none_of(std::views::iota(std::size_t(), cluster::shard_count), is_kept)) return {};
  std::uint64_t lowest = 100'000;
  for (int collisions = 0;;) {
    std::string id = listed ? std::to_string(lowest + entropy_.next() % (9 * lowest)) : private_id(entropy_);
    if (!is_home_to(id, map.revision)) continue;
    if (!rooms_.contains(id)) return id;
    if (++collisions % collisions_for_another_digit == 0) lowest *= 10;
  }
}

void Rooms::open(const journal::Caller& caller, match::PortableSpec spec, match::Action first) {
  if (const std::optional<std::string> id = unused_id(spec.policy.listed))
    open(*id, caller, std::move(spec), std::move(first));
}

void Rooms::open(const std::string& id, const journal::Caller& caller, match::PortableSpec spec, match::Action first) {
  const auto refuse = [&](const Refusal& refusal) { context_.sender.answer_caller(caller, Outcome::refusal(refusal)); };
  if (stopping_) return;
  if (!is_label(id, max_id_characters)) return refuse(bad_argument("room: expected 1 to 32 printable characters"));
  if (rooms_.contains(id)) return refuse({"room_exists", "that room id is in use"});
  const std::map<std::string, std::string>& common_rooms = context_.settings.common_rooms;
  if (const auto common = common_rooms.find(id); common != common_rooms.end()) {
    if (spec.game != common->second) return refuse({"room_exists", "that room id is kept for " + common->second});
    spec.policy.has_owner = false;
    spec.resolved.reset();
  }
  if (const Verdict refusal = spec.resolve(catalog_)) return refuse(*refusal);
  match::RoomState state(*spec.resolved, id, entropy_.fork());
  // A ticket may have waited through a reload. If the new rules lack its kind of room, it gets the old rules.
  const auto newest = catalog_.find(state.info().name);
  if (newest != catalog_.end() && newest->second != state.rules())
    failure_of([&] { state = state.with_rules(newest->second); });
  add(std::move(state), {}).request(caller, std::move(first));
}

const std::map<std::string, Room*>& Rooms::vacant(const std::string& game, const std::string& kind,
                                                  Vacancy vacancy) const {
  static const std::map<std::string, Room*> none;
  const auto newest = catalog_.find(game);
  if (newest == catalog_.end()) return none;
  const auto found = vacant_by_kind_.find(vacancy_key(kind, *newest->second, vacancy));
  return found == vacant_by_kind_.end() ? none : found->second;
}

void Rooms::set_vacancy(Room& room, Vacancy vacancy, bool is_open) {
  const match::RoomData& data = room.state().data();
  const Rules& rules = *room.state().rules();
  const auto same_kind =
      vacant_by_kind_.try_emplace(vacancy_key(match::kind_of(rules, data.options, data.policy), rules, vacancy)).first;
  if (is_open) {
    same_kind->second.emplace(data.room, &room);
  } else {
    same_kind->second.erase(data.room);
  }
  if (same_kind->second.empty()) vacant_by_kind_.erase(same_kind);
}

void Rooms::set_listing(Room& room, bool listed) {
  const match::RoomState& state = room.state();
  auto& same_game = listed_by_game_[std::string(state.info().name)];
  if (listed) {
    same_game.emplace(state.data().room, &state);
  } else {
    same_game.erase(state.data().room);
  }
}

Room& Rooms::add(match::RoomState state, journal::Journal journal) {
  const std::string id = state.data().room;
  auto made = std::make_unique<Room>(context_, std::move(state), std::move(journal));
  Room& room = *rooms_.try_emplace(id, std::move(made)).first->second;
  const std::string game(room.state().info().name);
  ++counts_by_game_[game];
  ++messenger_.node_bus().rooms;
  set_listing(room, room.state().data().policy.listed);
  return room;
}

std::size_t Rooms::count_of(const std::string& game) const {
  return counts_by_game_.contains(game) ? counts_by_game_.at(game) : 0;
}

void Rooms::announced(const std::vector<std::string>& quitters) {
  for (const OnAnnounced& listener : listeners_) listener(quitters);
}

Room* Rooms::find(const std::string& room) const {
  const auto found = rooms_.find(room);
  return found == rooms_.end() ? nullptr : found->second.get();
}

std::vector<Room*> Rooms::all() const {
  std::vector<Room*> rooms;
  for (const auto& [id, room] : rooms_) rooms.push_back(room.get());
  return rooms;
}

void Rooms::offer(const std::shared_ptr<const Rules>& rules) {
  context_.upgrades_failed_in_a_row.erase(std::string(rules->info().name));
  for (Room* room : all()) {
    if (room->state().info().name == rules->info().name) room->offer(rules);
  }
}

void Rooms::stop() {
  stopping_ = true;
  for (Room* room : all()) room->stop();
}

void Rooms::remove(const std::string& room) {
  const auto found = rooms_.find(room);
  const std::string game(found->second->state().info().name);
  --counts_by_game_[game];
  --messenger_.node_bus().rooms;
  listed_by_game_[game].erase(room);
  found->second->withdraw_vacancy();
  rooms_.erase(found);
}

}  // namespace parlor::room
