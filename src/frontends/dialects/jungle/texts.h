// The texts inside the Jungle Wars frames. A client that fails to parse one never receives again, so whatever it is
// sent is either written here or has passed a parser here.
#pragma once

#include <span>

#include "parlor/game.h"

namespace parlor::dialects::jungle {

inline constexpr Seat blue = 0;  // This is the room's owner.
inline constexpr Seat red = 1;

// Return codes, and the text of a frame that has nothing to say.
inline constexpr const char* success = "0";
inline constexpr const char* failure = "1";
inline constexpr const char* not_found = "2";
inline constexpr const char* filler = "r";

using UserId = std::int64_t;

/// A player, as the lobby shows one.
struct Card {
  UserId id = 0;
  std::string name{};
  std::int64_t played = 0;
  std::int64_t won = 0;
};

/// Separators in the name become their full-width forms.
std::string text_of(const Card& card);
std::string counts_of(const Card& card);
/// Lists as many rooms as fit a frame.
std::string room_list(std::span<const Card> owners);

struct Credentials {
  std::string name;
  std::string password;
};

/// The password is all that follows the first comma.
std::optional<Credentials> parse_credentials(std::string_view text);
bool has_separator(std::string_view name);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// A pose is in Unity's units, which are metres on the ground and degrees clockwise from the z axis.
struct Pose {
  double x = 0;
  double z = 0;
  double yaw = 0;
};

/// A Move or a Shoot that a client can parse. It has no pose if it was written with decimal commas, which are
/// ambiguous.
struct Report {
  std::optional<Pose> pose;
};

std::optional<Report> parse_move(std::string_view text);
std::optional<Report> parse_shoot(std::string_view text);

struct Hit {
  std::int64_t damage = 0;
  std::optional<Seat> victim{};  // Only the okzkx fork names a victim.
};

std::optional<Hit> parse_attack(std::string_view text);

}  // namespace parlor::dialects::jungle
