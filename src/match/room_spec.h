#pragma once

#include "match/catalog.h"
#include "match/policy.h"

namespace parlor::match {

/// A kind of room, as a client asks for it.
struct RoomRequest {
  std::string game;
  std::optional<Data> options{};
  std::optional<Millis> turn_ms{};
  std::optional<bool> listed{};
};
PARLOR_FIELDS(RoomRequest, game, options, turn_ms, listed)

/// A kind of room, checked and with every default filled in.
struct RoomSpec {
  /// Throws BadValue if the game does not take these options.
  RoomSpec(std::shared_ptr<const Rules> game, Node given_options, RoomPolicy room_policy = {});

  std::shared_ptr<const Rules> rules;
  Data options;
  RoomPolicy policy;
  int seats;
};

/// A spec as it travels. Another node draws it afresh, from its own edition of the game.
struct PortableSpec {
  std::string game;
  Data options;
  RoomPolicy policy;
  std::shared_ptr<const RoomSpec> resolved{};

  static PortableSpec of(RoomSpec spec);
  /// Sees to `resolved`.
  Verdict resolve(const Catalog& games);
};
PARLOR_FIELDS(PortableSpec, game, options, policy)

/// `policy` has the frontend's defaults.
std::variant<RoomSpec, Refusal> make_spec(const Catalog& games, const RoomRequest& wanted, RoomPolicy policy);

/// Equal for rooms that would do equally well for someone who wants to play.
std::string kind_of(const Rules& rules, const Data& options, const RoomPolicy& policy);
inline std::string kind_of(const RoomSpec& room) { return kind_of(*room.rules, room.options, room.policy); }

}  // namespace parlor::match
