#pragma once

#include "match/catalog.h"
#include "match/policy.h"

namespace parlor::match {

/// Describes a kind of room, as a client asks for it.
struct RoomRequest {
  std::string game;
  std::optional<Data> options{};
  std::optional<Millis> turn_ms{};
  std::optional<bool> listed{};
  std::optional<Data> properties{};
};
PARLOR_FIELDS(RoomRequest, game, options, turn_ms, listed, properties)

/// Describes a kind of room, after it has been checked and every default has been filled in.
struct RoomSpec {
  /// Throws BadValue if the game refuses these options.
  RoomSpec(std::shared_ptr<const Rules> game, Node given_options, RoomPolicy room_policy = {});

  int teams() const { return frames ? frames->teams : rules->info().teams; }

  std::shared_ptr<const Rules> rules;
  Data options;
  RoomPolicy policy;
  SeatRange seats;
  std::optional<FrameSettings> frames{};
  std::optional<Data> properties{};
  std::optional<std::string> password{};  // This is its digest.
};

/// A RoomSpec in the form that is sent to another node. That node makes the RoomSpec again, from its own version of the
/// rules.
struct PortableSpec {
  std::string game;
  Data options;
  RoomPolicy policy;
  std::optional<Data> properties{};
  std::optional<std::string> password{};
  std::shared_ptr<const RoomSpec> resolved{};

  static PortableSpec of(RoomSpec spec);
  /// Sets `resolved`, unless it is set already. Returns a refusal if this node cannot make such a room.
  Verdict resolve(const Catalog& games);
};
PARLOR_FIELDS(PortableSpec, game, options, policy, properties, password)

/// `policy` has the frontend's defaults.
std::variant<RoomSpec, Refusal> make_spec(const Catalog& games, const RoomRequest& wanted, RoomPolicy policy);

/// Returns the same text for rooms that are equally good for someone who wants to play.
std::string kind_of(const Rules& rules, const Data& options, const RoomPolicy& policy);
inline std::string kind_of(const RoomSpec& room) { return kind_of(*room.rules, room.options, room.policy); }

}  // namespace parlor::match
