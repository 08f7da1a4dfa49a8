#include "games/jungle/jungle.h"

namespace parlor::jungle {
namespace {

constexpr Angle quarter_turn = full_turn / 4;

struct Skill {
  int distance;        // This is the distance that it likes to keep from its enemy.
  Angle scatter;       // This is the largest error of its aim, to either side.
  int shoots_percent;  // This is the share of its chances to shoot that it takes.
  bool dodges;
};
constexpr std::array<Skill, max_bot_level> skills{
    {{8000, 110, 15, false}, {6500, 55, 45, true}, {5000, 20, 100, true}}};

/// Returns the direction that leads out of the path of an arrow that would hit.
std::optional<Angle> dodge(const Jungle::View& view, Seat seat) {
  const Vec me = view.archers[seat].at;
  for (const Arrow& arrow : view.arrows) {
    if (arrow.seat == seat || !passes(arrow.from, arrow.at(arrow.loosed + arrow_ticks), me, 2 * archer_radius))
      continue;
    const Angle left = arrow.aim + quarter_turn;
    return dot(me - arrow.from, direction(left, arrow_stride)) >= 0 ? left : left + 2 * quarter_turn;
  }
  return std::nullopt;
}

/// Returns the nearest heading that is free for a few strides.
Angle avoid_obstacles(Vec me, Angle heading, int side) {
  for (Angle turn = 0; turn < full_turn; turn += quarter_turn / 2) {
    const Vec ahead = me + direction(heading + side * turn, 6 * stride);
    if (ahead == inside_walls(ahead) && !is_blocked(me, ahead)) return heading + side * turn;
  }
  return heading;
}

}  // namespace

Control Jungle::bot(const View& view, BotTurn& turn) {
  const Skill& skill = skills.at(turn.level - 1);
  const Vec me = view.archers[turn.seat].at;
  const Vec foe = view.archers[1 - turn.seat].at;
  const Angle toward = angle_of(foe - me);
  const int distance = length(foe - me);
  const bool has_shot = !is_blocked(me, foe) && distance < arrow_stride * arrow_ticks;

  // The bot circles its enemy, and changes direction whenever it is hit. Without a clear shot the two seats go opposite
  // ways, because otherwise they would chase each other round a rock.
  const int side = (has_shot ? view.hit_points[turn.seat] : turn.seat) % 2 == 0 ? 1 : -1;
  Angle heading = toward + side * quarter_turn;
  if (!has_shot || distance > skill.distance + 1000) heading = toward + side * quarter_turn / 3;
  if (has_shot && distance < skill.distance - 1000) heading = toward + side * quarter_turn * 3 / 2;
  if (skill.dodges) heading = dodge(view, turn.seat).value_or(heading);

  return {.move = direction(avoid_obstacles(me, heading, side), full_stick),
          .aim = (toward + turn.random.below(2 * skill.scatter + 1) - skill.scatter + full_turn) % full_turn,
          .fire = has_shot && turn.random.below(100) < skill.shoots_percent};
}

}  // namespace parlor::jungle
