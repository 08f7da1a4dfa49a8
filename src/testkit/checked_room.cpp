#include "testkit/checked_room.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/json.h"
#include "base/patch.h"
#include "match/room_seating.h"
#include "replication/view.h"

namespace parlor::testkit {
namespace {

void require(bool condition, const char* error_text) {
  if (!condition) throw std::runtime_error(error_text);
}

void require_of_twin(bool agrees, std::string_view otherwise) {
  if (agrees) return;
  throw std::runtime_error(fmt::format(
      "a restored twin {}: does the game depend on something that is not saved with its state?", otherwise));
}

/// The entities of a world that one seat can see.
class Sight final : private UntypedScene {
 public:
  static replication::Entities of(const auto& world, const Info& info, const match::Member& member) {
    if (!info.is_world()) return {};
    Sight sight(member.seat.value());
    world.show(sight);
    replication::Entities seen;
    for (auto& [id, at, entity] : sight.shown_) {
      if (sight.eye_ && within(at, *sight.eye_, info.sight)) seen.emplace(id, std::move(entity));
    }
    return seen;
  }

  /// Returns the entities wherever they are.
  static replication::Entities all_in(const match::RoomState& state) {
    if (!state.info().is_world()) return {};
    Sight sight(0);
    state.show(sight);
    replication::Entities all;
    for (auto& [id, at, entity] : sight.shown_) all.emplace(id, std::move(entity));
    return all;
  }

 private:
  explicit Sight(Seat seat) : seat_(seat) {}

  void show(EntityId id, Vec at, Node entity) override { shown_.emplace_back(id, at, entity); }
  void look(Seat seat, Vec from) override {
    if (seat == seat_) eye_ = from;
  }

  Seat seat_;
  std::optional<Vec> eye_;
  std::vector<std::tuple<EntityId, Vec, Data>> shown_;
};

/// The budget may leave an entity out of a tick, and the client then keeps what it has.
void require_current(const replication::Entities& shown, const replication::Entities& before,
                     const replication::Entities& after) {
  for (const auto& [id, entity] : after) {
    require(shown.contains(id), "after a cumulative tick, an entity that is gone is still held");
    const bool is_left_out = before.contains(id) && before.at(id) == entity;
    require(is_left_out || is_same_value(entity.node(), shown.at(id).node()),
            "an old entity plus a cumulative patch is not the new entity");
  }
}

}  // namespace

std::string name_of(Viewer viewer) { return viewer ? fmt::format("seat {}", *viewer) : "a watcher"; }

CheckedRoom::CheckedRoom(const std::shared_ptr<const Rules>& rules, const UntypedPlan& plan, Random random)
    : plan_(plan),
      random_(random),
      state_(match::RoomSpec(rules, plan.options.node()), "kit", random_.fork()),
      replicator_(replication::Replicator::make(state_)),
      network_random_(Random(random_).fork()),
      cumulative_replicator_(replication::Replicator::make(state_)) {}

std::optional<match::Effects> CheckedRoom::try_input(const match::Input& input) {
  const Data before = state_.save();
  match::RoomState twin(state_.rules(), before.node());
  const Verdict refusal = state_.check(input);
  require(state_.save() == before, "check changed the state");
  require_of_twin(encode(twin.check(input)) == encode(refusal), "judged the command differently");
  if (refusal) {
    require(!std::holds_alternative<match::BotAct>(input.action), "the bot chose a command that is refused");
    require(!refusal->code.empty(), "a refusal has no code");
    return std::nullopt;
  }

  match::Effects effects = state_.apply(input);
  const match::Effects twin_effects = twin.apply(input);
  require_of_twin(
      twin.save() == state_.save() && std::ranges::equal(effects.events, twin_effects.events, {},
                                                         &match::Effects::Event::data, &match::Effects::Event::data),
      "came out differently");
  if (state_.data().frames) return effects;  // Such a game makes no views.
  check_reading();
  check_views(input, effects, twin);
  if (state_.info().tick_rate > 0) check_cumulative_ticks(input, effects);
  if (plan_.reshuffle && state_.data().phase != match::Phase::waiting) check_secrets();
  return effects;
}

/// A replay shows nothing to anyone, so it would miss what these had changed.
void CheckedRoom::check_reading() const {
  const Data saved = state_.save_match();
  if (saved == Data()) return;
  const match::RoomData& room = state_.data();
  const std::unique_ptr<Match> copy = state_.rules()->restore(saved.node(), Reals::finite);
  const Data before = copy->save();
  for (const match::Member& member : room.members) state_.view_of(*copy, member.seat);
  require(copy->save() == before, "making a view changed the state");

  if (state_.rules()->has_turns() && room.phase == match::Phase::playing) {
    for (Seat seat = 0; seat < room.seats; ++seat) copy->awaits(seat, match::RoomSeating(state_));
    require(copy->save() == before, "awaits changed the state");
  }
  if (state_.info().is_world() && !room.members.empty()) {
    Sight::of(*copy, state_.info(), room.members.front());
    require(copy->save() == before, "show changed the state");
  }
}

void CheckedRoom::check_views(const match::Input& input, const match::Effects& effects, const match::RoomState& twin) {
  const Info& info = state_.info();
  // Members take plain and compact patches in turn, so that both are checked.
  for (const MemberId member : effects.arrivals)
    forms_.set(member, member % 2 == 0 ? PatchForm::plain : PatchForm::compact);
  for (const auto& [member, notice] : replicator_->publish(state_, input, effects, {}, forms_)) {
    if (notice->topic == Topic::view) copies_[member] = readers_[member].take_view(notice->data.node());
    if (notice->topic == Topic::patch) copies_[member] = apply_patch(copies_[member].node(), notice->data.node());
    if (notice->topic == Topic::tick)
      copies_[member] = readers_[member].after_tick(copies_[member].node(), notice->data.node());
  }
  for (const match::Member& member : state_.data().members) {
    const Data view = replication::whole_view(state_, member.seat);
    require_of_twin(view == replication::whole_view(twin, member.seat), "shows another view");
    require_of_twin(Sight::of(state_, info, member) == Sight::of(twin, info, member), "shows other entities");
    // In a world the others learn of an input with the next tick, if they are online.
    const bool is_told = !info.is_world() || member.id == input.member ||
                         (member.online && std::holds_alternative<match::Tick>(input.action));
    require(!is_told || is_same_value(copies_[member.id].node(), view.node()),
            "the old view plus the patches is not the new view");
  }
}

void CheckedRoom::check_cumulative_ticks(const match::Input& input, const match::Effects& effects) {
  for (const MemberId member : effects.arrivals) {
    cumulative_forms_.set(member, PatchForm::cumulative);
    lossy_clients_.try_emplace(member, member, network_random_.fork());
  }
  std::shared_ptr<const replication::Entities> shown;
  for (const auto& [member, notice] : cumulative_replicator_->publish(state_, input, effects, {}, cumulative_forms_)) {
    LossyClient& client = lossy_clients_.at(member);
    if (notice->topic != Topic::tick) {
      client.take(notice, {});
      continue;
    }
    if (!shown) shown = std::make_shared<const replication::Entities>(Sight::all_in(state_));
    // Its other forms have just been checked, so this copy is the member's view.
    client.take(notice, [view = copies_[member], shown](const auto& before, const auto& after) {
      require(is_same_value(after.view.node(), view.node()), "an old view plus a cumulative patch is not the new view");
      require_current(*shown, before.entities, after.entities);
    });
    client.pass_time(*cumulative_replicator_);
  }
}

void CheckedRoom::check_secrets() {
  const Data data = state_.save_match();
  for (const match::Member& member : state_.data().members) {
    const Viewer viewer = member.seat && !state_.data().sits_out(*member.seat) ? member.seat : Viewer();
    Data reshuffled = data;
    plan_.reshuffle(reshuffled, viewer, random_);
    const std::unique_ptr<Match> other = state_.rules()->restore(reshuffled.node(), Reals::finite);
    const Data view = state_.view(viewer);
    if (const Data changed = state_.view_of(*other, viewer); changed != view) {
      throw std::runtime_error(
          fmt::format("a view changed with what its viewer must not know: {} saw\n  {}\nand then\n  {}",
                      name_of(viewer), to_json(view.node()), to_json(changed.node())));
    }
    require(Sight::of(*other, state_.info(), member) == Sight::of(state_, state_.info(), member),
            "an entity changed with what its viewer must not know");
  }
}

}  // namespace parlor::testkit
