#include "room/frames/checksum_votes.h"

#include <sodium.h>

#include "base/text.h"

namespace parlor::room {
namespace {

constexpr Millis vote_wait_ms = 2000;  // Once the right checksum is known, a slow seat is awaited for so long.
constexpr Millis naming_interval_ms = 30'000;

/// Returns for how many frames a round takes votes.
std::int64_t round_length(const match::FrameSync& frames) {
  constexpr Millis round_ms = 10'000;
  constexpr std::int64_t max_rounds = 256;
  return std::min(frames.frames_in(round_ms), max_rounds * frames.settings.checksum_interval);
}

}  // namespace

std::string checksum_of_snapshot(std::string_view snapshot) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), bytes_of(snapshot).data(), snapshot.size());
  return {hash.begin(), hash.end()};
}

ChecksumVotes::Round& ChecksumVotes::round_of(const match::RoomData& room, std::int64_t frame) {
  Round& round = rounds_[frame];
  if (round.votes.empty()) round = {std::vector<std::string>(room.seats), room.seats - std::ssize(room.quitters)};
  return round;
}

void ChecksumVotes::add(const match::RoomData& room, std::int64_t released, Seat seat, std::int64_t frame,
                        std::string checksum) {
  if (frame > released || released - frame >= round_length(*room.frames)) return;
  Round& round = round_of(room, frame);
  if (!round.votes[seat].empty()) return;
  round.votes[seat] = checksum;
  round.is_reviewed = false;
  if (round.right.empty() && 2 * std::ranges::count(round.votes, checksum) > round.voters)
    round.right = std::move(checksum);
}

void ChecksumVotes::add_judges(const match::RoomData& room, std::int64_t frame, std::string checksum) {
  round_of(room, frame).right = std::move(checksum);
}

std::vector<Divergence> ChecksumVotes::review(const match::RoomData& room, std::int64_t released) {
  const match::FrameSync& frames = *room.frames;
  const std::int64_t last_ended = released - round_length(frames);
  std::vector<Divergence> found;
  for (auto& [frame, round] : rounds_) {
    if (round.is_reviewed) continue;
    const auto is_awaited = [&votes = round.votes](const match::Member& member) {
      return member.seat && member.online && votes[*member.seat].empty();
    };
    const bool has_waited = !round.right.empty() && released - frame >= frames.frames_in(vote_wait_ms);
    if (!has_waited && frame > last_ended && std::ranges::any_of(room.members, is_awaited)) continue;

    // A seat that has diverged stays so, and must not be able to flood the others with that news.
    std::vector<Seat> seats = settle(round);
    std::erase_if(seats, [&](Seat seat) { return released < quiet_until_[seat]; });
    for (const Seat seat : seats) quiet_until_[seat] = released + frames.frames_in(naming_interval_ms);
    if (!seats.empty()) found.push_back({frame, std::move(seats)});
  }
  rounds_.erase(rounds_.begin(), rounds_.upper_bound(last_ended));
  return found;
}

/// Returns the seats that are wrong. If the seats differ and none is known to be right, that is all of them.
std::vector<Seat> ChecksumVotes::settle(Round& round) {
  round.is_reviewed = true;
  std::vector<Seat> right;
  std::vector<Seat> others;
  for (Seat seat = 0; seat < std::ssize(round.votes); ++seat) {
    if (round.votes[seat].empty()) continue;
    (round.votes[seat] == round.right ? right : others).push_back(seat);
  }
  if (round.right.size() == crypto_hash_sha256_BYTES) seats_with_snapshots_ = std::move(right);
  const auto is_like_first = [&](Seat seat) { return round.votes[seat] == round.votes[others.front()]; };
  if (round.right.empty() && std::ranges::all_of(others, is_like_first)) return {};
  return others;
}

std::string ChecksumVotes::right_checksum(std::int64_t frame) const {
  const auto round = rounds_.find(frame);
  return round == rounds_.end() ? std::string() : round->second.right;
}

}  // namespace parlor::room
