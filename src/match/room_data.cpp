#include "match/room_data.h"

#include <fmt/core.h>

#include "base/text.h"

namespace parlor::match {
namespace {

const Member* first_of(const std::vector<Member>& members, const auto& fits) {
  const auto found = std::ranges::find_if(members, fits);
  return found == members.end() ? nullptr : &*found;
}

int count(const auto& items, const auto& fits) { return static_cast<int>(std::ranges::count_if(items, fits)); }

}  // namespace

void ScoreSheet::add(const std::vector<std::int64_t>& scores) {
  constexpr std::size_t max_rounds = 32;
  if (scores.empty()) return;
  totals.resize(scores.size());
  std::ranges::transform(totals, scores, totals.begin(), [](std::int64_t total, std::int64_t score) {
    return score < 0 ? std::max(total, INT64_MIN - score) + score : std::min(total, INT64_MAX - score) + score;
  });
  if (rounds.size() == max_rounds) rounds.erase(rounds.begin());
  rounds.push_back(scores);
}

const Extras& RoomData::extra() const {
  static const Extras none;
  return extras ? *extras : none;
}

const Member* RoomData::find(MemberId id) const {
  return first_of(members, [id](const Member& member) { return member.id == id; });
}

const Member* RoomData::find_player(const std::string& player) const {
  return first_of(members, [&](const Member& member) { return member.who.player == player; });
}

const Member* RoomData::person_in(Seat seat) const {
  return first_of(members, [seat](const Member& member) { return member.seat == seat; });
}

const Member* RoomData::owner() const {
  return policy.has_owner ? first_of(members, [](const Member& member) { return member.seat.has_value(); }) : nullptr;
}

std::optional<Seat> RoomData::seat_of_bot(const std::string& player) const {
  for (Seat seat = 0; seat < seats; ++seat) {
    if (has_bot_in(seat) && bot_in(seat).player == player) return seat;
  }
  return std::nullopt;
}

std::optional<Millis> RoomData::deadline_of(const SeatState& chair) const {
  constexpr Millis least_for_a_bot = 30'000;  // A bot pauses on purpose, and thinks slowly while the loops are busy.
  // Without this limit, commands that do not end the turn could make it last for ever.
  constexpr int max_clocks_in_a_turn = 3;
  if (policy.turn_ms == 0 || !chair.awaited_since) return std::nullopt;
  if (chair.bot || chair.autoplay) return *chair.awaited_since + std::max(policy.turn_ms, least_for_a_bot);
  if (chair.clock->awaits_return) return std::nullopt;
  return std::min(*chair.awaited_since + policy.turn_ms,
                  chair.clock->turn_began + max_clocks_in_a_turn * policy.turn_ms);
}

FirstPlayers RoomData::first_players() const {
  constexpr std::size_t max_names = 8;
  FirstPlayers first;
  for (const Member& member : members) {
    if (!member.seat || first.players.size() == max_names) continue;
    first.players.push_back(member.who.name);
    first.guests.push_back(member.who.guest);
  }
  return first;
}

int RoomData::people_seated() const {
  return count(members, [](const Member& member) { return member.seat.has_value(); });
}

int RoomData::people_online() const {
  return count(members, [](const Member& member) { return member.seat && member.online; });
}

int RoomData::bots() const {
  return count(chairs, [](const SeatState& chair) { return chair.bot.has_value(); });
}

std::vector<bool> RoomData::taken_seats() const {
  std::vector<bool> taken(seats);
  for (Seat seat = 0; seat < std::ssize(chairs); ++seat) taken[seat] = chairs[seat].bot.has_value();
  for (const Member& member : members) {
    if (member.seat) taken[*member.seat] = true;
  }
  return taken;
}

std::string salted(const RoomData& room, std::string_view password_digest) {
  return digest(fmt::format("{} {} {}", room.instance, password_digest, room.room));
}

Player bot_in(Seat seat) { return {"bot:" + std::to_string(seat), "Bot " + std::to_string(seat + 1)}; }

}  // namespace parlor::match
