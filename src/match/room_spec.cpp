#include "match/room_spec.h"

#include "base/failure.h"
#include "base/log.h"
#include "base/text.h"
#include "match/frame_sync.h"
#include "match/properties.h"
#include "protocol/game_data.h"
#include "protocol/refusals.h"

namespace parlor::match {
namespace {

constexpr std::size_t max_options_bytes = 512;  // A page of the room list holds the options of 200 rooms.
constexpr Millis min_turn_ms = 100;
constexpr Millis max_turn_ms = 86'400'000;

Verdict check_clock(const Rules& rules, Millis turn_ms) {
  if (turn_ms == 0) return {};
  if (!rules.has_turns()) return bad_argument("turn_ms: this game has no turns");
  if (turn_ms < min_turn_ms || turn_ms > max_turn_ms) return bad_argument("turn_ms: expected 0, or 100 to 86400000");
  return {};
}

}  // namespace

RoomSpec::RoomSpec(std::shared_ptr<const Rules> game, Node given_options, RoomPolicy room_policy)
    : rules(std::move(game)),
      options(rules->complete_options(given_options)),
      policy(room_policy),
      seats(rules->seats(options.node())) {
  if (options.size() > max_options_bytes) throw BadValue("they are above 512 bytes");
  if (nests_deeper_than(options.node(), max_passed_on_nesting)) throw BadValue("they have more than 32 levels");
  const int most = rules->info().is_world() ? max_world_seats : max_seats;
  if (seats.max < 1 || seats.max > most) throw BadValue(fmt::format("a room has 1 to {} seats", most));
  if (seats.min < 0 || seats.min > seats.max) throw BadValue("a match cannot need more players than it has seats");
  if (rules->info().teams < 0 || rules->info().teams > seats.max) throw BadValue("each team needs a seat");
  if (!rules->info().frame_sync) return;
  if (seats.min != 0 && seats.min != seats.max) throw BadValue("with frame sync, a match needs every seat");
  frames = complete_frame_settings(rules->frame_settings(options.node()), seats.max);
}

std::variant<RoomSpec, Refusal> make_spec(const Catalog& games, const RoomRequest& wanted, RoomPolicy policy) {
  const auto game = games.find(wanted.game);
  if (game == games.end()) return no_such_game(wanted.game);
  const std::shared_ptr<const Rules>& rules = game->second;

  if (rules->info().turn_ms > 0 || !rules->has_turns()) policy.turn_ms = rules->info().turn_ms;
  policy.turn_ms = wanted.turn_ms.value_or(policy.turn_ms);
  policy.listed = wanted.listed.value_or(policy.listed);
  if (const Verdict refusal = check_clock(*rules, policy.turn_ms)) return *refusal;
  try {
    if (wanted.properties) check_properties(wanted.properties->node());
  } catch (const BadValue& error) {
    return bad_argument(std::string("properties: ") + error.what());
  }

  std::variant<RoomSpec, Refusal> made = game_error();
  const auto failure = failure_of([&] {
    try {
      RoomSpec spec(rules, wanted.options.value_or(encode(std::monostate())).node(), policy);
      spec.properties = wanted.properties;
      made = std::move(spec);
    } catch (const BadValue& error) {
      made = bad_argument(std::string("options: ") + error.what());
    }
  });
  if (failure) {
    log::error({.game = wanted.game, .cause = *failure}, "{} failed on its options: {}", wanted.game,
               quote_failure(*failure));
  }
  return made;
}

PortableSpec PortableSpec::of(RoomSpec spec) {
  const auto resolved = std::make_shared<const RoomSpec>(std::move(spec));
  return {std::string(resolved->rules->info().name),
          resolved->options,
          resolved->policy,
          resolved->properties,
          resolved->password,
          resolved};
}

Verdict PortableSpec::resolve(const Catalog& games) {
  if (resolved) return {};
  auto made = make_spec(games, {game, options, policy.turn_ms, policy.listed, properties}, policy);
  if (const auto* refusal = std::get_if<Refusal>(&made)) return *refusal;
  std::get<RoomSpec>(made).password = password;
  resolved = std::make_shared<const RoomSpec>(std::get<RoomSpec>(std::move(made)));
  return {};
}

std::string kind_of(const Rules& rules, const Data& options, const RoomPolicy& policy) {
  return fmt::format("{} {} {}", rules.info().name, policy.turn_ms, options.encoded());
}

}  // namespace parlor::match
