#include "frontends/dialects/jungle/stand_in.h"

#include <algorithm>
#include <cmath>

namespace parlor::dialects::jungle {
namespace {

using parlor::jungle::Control;
using parlor::jungle::half_size;

constexpr double millimetres_per_metre = 1000;
constexpr double widest_start_metres = 10;

/// Seen from above, Unity's z axis points up the screen and the arena's y axis down.
Angle aim_of(const Pose& pose) {
  const auto aim = static_cast<Angle>(std::lround(std::fmod(pose.yaw - 90, 360) * full_turn / 360));
  return (aim + full_turn) % full_turn;
}

}  // namespace

void StandIn::note(Seat seat, const Pose& pose) {
  if (!knows(seat)) first_poses_[seat] = pose;
}

Control StandIn::move(const Pose& pose) {
  const Pose& one = *first_poses_[knows(blue) ? blue : red];
  const Pose& other = *first_poses_[knows(red) ? red : blue];
  const double apart = std::hypot(one.x - other.x, one.z - other.z);
  const double scale = millimetres_per_metre / std::max(1.0, apart / widest_start_metres);
  const auto along = [scale](double metres, double wall) {
    return static_cast<int>(std::lround(std::clamp(metres * scale, -wall, wall)));
  };
  at_ = {along(pose.x - (one.x + other.x) / 2, half_size.x), along((one.z + other.z) / 2 - pose.z, half_size.y)};
  return {.aim = aim_of(pose), .at = at_};
}

std::optional<Control> StandIn::shoot(const Pose& arrow) const {
  return at_ ? std::optional(Control{.aim = aim_of(arrow), .fire = true, .at = at_}) : std::nullopt;
}

}  // namespace parlor::dialects::jungle
