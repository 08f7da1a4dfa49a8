#include "parlor/testkit.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/json.h"
#include "base/patch.h"
#include "replication/replicator.h"
#include "replication/view.h"

namespace parlor::testkit {
namespace {

constexpr std::size_t world_players = 4;

void require(bool condition, const char* error_text) {
  if (!condition) throw std::runtime_error(error_text);
}

/// Returns the command with one field dropped, or set to something that a client should not send.
Data spoil(const Data& command, Random& random) {
  const std::array wrong{
      encode(-1), encode(std::numeric_limits<int>::max()), encode(0.5), encode("?"), encode(std::vector{0, 0}), Data()};
  Cursor entries = command.node().entries();
  const int fields = static_cast<int>(entries.left() / 2);
  const int victim = random.below(std::max(fields, 1));
  std::string spoilt;
  Writer out(spoilt);
  out.map(fields);
  for (int field = 0; field < fields; ++field) {
    out.value(entries.next());
    const Node value = entries.next();
    out.value(field == victim ? wrong.at(random.below(std::ssize(wrong))).node() : value);
  }
  return Data(std::move(spoilt));
}

/// The entities of a world that one seat can see.
class Sight final : private UntypedScene {
 public:
  static replication::Entities of(const auto& world, Seat seat, int range) {
    Sight sight(seat);
    world.show(sight);
    replication::Entities seen;
    for (auto& [id, at, entity] : sight.shown_) {
      if (sight.eye_ && within(at, *sight.eye_, range)) seen.emplace(id, std::move(entity));
    }
    return seen;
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

class Playout {
 public:
  Playout(const std::shared_ptr<const Rules>& rules, const UntypedPlan& plan, Random random, Report& report)
      : rules_(rules),
        plan_(plan),
        random_(random),
        report_(report),
        state_(match::RoomSpec(rules, plan.options.node()), "kit", random_.fork()),
        replicator_(replication::Replicator::make(state_)) {}

  void play(std::string& history) {
    for (int count = 0; count < plan_.inputs_per_playout && !state_.data().closed; ++count) {
      const match::Input input = next_input();
      history += "\n  " + describe(input);
      try_input(input);
    }
  }

 private:
  bool is_world() const { return rules_->info().is_world(); }

  static std::string name_of(Viewer viewer) { return viewer ? fmt::format("seat {}", *viewer) : "a watcher"; }

  std::string describe(const match::Input& input) const {
    if (const auto* join = std::get_if<match::Join>(&input.action))
      return join->watch ? "a watcher joins" : "a player joins";
    const match::Member* sender = state_.data().find(input.member);
    return (sender ? name_of(sender->seat) : "the room") + ": " + to_json(encode(input.action).node());
  }

  replication::Entities sight_of(const auto& world, const match::Member& member) const {
    return is_world() ? Sight::of(world, member.seat.value(), rules_->info().sight) : replication::Entities();
  }

  match::Input newcomer(Millis time, bool watch) {
    const std::string name = std::to_string(++last_member_);
    match::Join join{{name, name}, {}, watch};
    if (is_world()) {
      const Data character =
          departed_ ? *std::exchange(departed_, {}) : rules_->create_character(encode(std::monostate()).node());
      join.stay = {static_cast<std::int64_t>(last_member_), character, name};
    }
    return {time, last_member_, join};
  }

  match::BotAct bots_move(Seat seat) {
    BotTurn turn{.seat = seat, .level = 1 + random_.below(max_bot_level), .random = random_.fork()};
    return {seat, rules_->think(state_.view(seat).node(), turn)};
  }

  /// Some seats get a new control, some lose theirs, and a few ticks run.
  match::Tick some_ticks() {
    match::Tick tick{std::vector<std::vector<match::ControlChange>>(1 + random_.below(4))};
    for (const match::Member& member : state_.data().members) {
      if (!member.seat || random_.below(2) == 0) continue;
      Data control;
      if (random_.below(10) > 0 && (plan_.steer || rules_->has_bot())) {
        control = plan_.steer ? plan_.steer(state_.view(member.seat), *member.seat, random_)
                              : bots_move(*member.seat).command;
        control = rules_->vet_control(control.node());
      }
      tick.steps.front().push_back({*member.seat, control, random_.below(state_.info().max_lag + 1)});
    }
    return tick;
  }

  match::Input next_input() {
    const match::RoomData& data = state_.data();
    const Millis time = data.time + (state_.in_tick_time() ? 0 : random_.below(1000));
    if (!data.alarms.empty() && data.alarms.front().due <= time)
      return {std::max(data.time, data.alarms.front().due), 0, match::FireTimer{}};
    if (is_world() ? data.members.empty() : data.watchers() == 0) return newcomer(time, !is_world());
    const bool is_crowded = is_world() && data.members.size() >= world_players;
    if (state_.free_seats() > 0 && !is_crowded && random_.below(2) == 0) return newcomer(time, false);

    const match::Member& member = data.members[random_.below(static_cast<int>(data.members.size()))];
    const int percent = random_.below(100);
    if (!member.online || percent < 2) return {time, member.id, match::SetOnline{!member.online}};
    if (member.seat && random_.below(state_.allows_empty_seats() ? 50 : 500) == 0)
      return {time, member.id, match::Leave{}};
    if (data.phase != match::Phase::playing && percent < 20 && state_.allows_empty_seats())
      return {time, member.id, match::StartMatch{}};
    if (data.phase != match::Phase::playing || (member.seat && data.sits_out(*member.seat) && percent < 20))
      return {time, member.id, match::SetReady{}};
    if (state_.ticking() && random_.below(500) == 0) return {time, 0, match::Resume{}};
    if (state_.ticking() && percent >= 30) return {time, 0, some_ticks()};
    if (member.seat && !data.chairs.empty() && data.chairs[*member.seat].awaited_since) {
      if (percent == 2) return {time, 0, match::ClockOut{*member.seat}};
      if (rules_->has_bot() && (percent < 12 || !plan_.propose)) return {time, 0, bots_move(*member.seat)};
    }
    for (Seat seat = 0; seat < data.seats; ++seat) {
      if (data.has_bot_in(seat) && data.chairs[seat].awaited_since) return {time, 0, bots_move(seat)};
    }
    const Data command = plan_.propose ? plan_.propose(state_.view(member.seat), member.seat.value_or(0), random_)
                                       : encode(std::monostate());
    return {time, member.id, match::Act{percent < 20 ? spoil(command, random_) : command}};
  }

  void try_input(const match::Input& input) {
    const bool is_command = std::holds_alternative<match::Act>(input.action);
    const Data before = state_.save();
    match::RoomState twin(rules_, before.node());
    const Verdict refusal = state_.check(input);
    require(state_.save() == before, "check changed the state");
    require(encode(twin.check(input)) == encode(refusal), "a restored twin judged the command differently");
    if (is_command && refusal) ++report_.commands_refused;
    if (is_command && !refusal) ++report_.commands_applied;
    require(!refusal || !std::holds_alternative<match::BotAct>(input.action),
            "the bot chose a command that is refused");
    if (refusal) return require(!refusal->code.empty(), "a refusal has no code");

    const match::Effects effects = state_.apply(input);
    const match::Effects twin_effects = twin.apply(input);
    require(
        twin.save() == state_.save() && std::ranges::equal(effects.events, twin_effects.events, {},
                                                           &match::Effects::Event::data, &match::Effects::Event::data),
        "a restored twin came out differently: is a field missing from PARLOR_FIELDS, or is there a static?");
    if (effects.match_ended) ++report_.matches_finished;
    if (!effects.ended_stays.empty()) departed_ = effects.ended_stays.back().data;

    check_views(input, effects, twin);
    if (plan_.reshuffle && state_.data().phase != match::Phase::waiting) check_secrets();
  }

  void check_views(const match::Input& input, const match::Effects& effects, const match::RoomState& twin) {
    for (const auto& [member, notice] : replicator_->publish(state_, input, effects)) {
      if (notice->topic == Topic::view) copies_[member] = notice->data;
      if (notice->topic == Topic::patch) copies_[member] = apply_patch(copies_[member].node(), notice->data.node());
      if (notice->topic == Topic::tick)
        copies_[member] = replication::after_tick(copies_[member].node(), notice->data.node());
    }
    for (const match::Member& member : state_.data().members) {
      const Data view = replication::whole_view(state_, member.seat);
      require(view == replication::whole_view(twin, member.seat),
              "a restored twin shows another view: is a field missing from PARLOR_FIELDS?");
      require(sight_of(state_, member) == sight_of(twin, member),
              "a restored twin shows other entities: is a field missing from PARLOR_FIELDS?");
      // In a world the others learn of an input with the next tick, if they are online.
      const bool is_told = !is_world() || member.id == input.member ||
                           (member.online && std::holds_alternative<match::Tick>(input.action));
      require(!is_told || copies_[member.id] == view, "the old view plus the patches is not the new view");
    }
  }

  void check_secrets() {
    const Data data = state_.save_match();
    for (const match::Member& member : state_.data().members) {
      Data reshuffled = data;
      plan_.reshuffle(reshuffled, member.seat, random_);
      const std::unique_ptr<Match> other = rules_->restore(reshuffled.node());
      const Data view = state_.view(member.seat);
      if (const Data changed = state_.view_of(*other, member.seat); changed != view) {
        throw std::runtime_error(
            fmt::format("a view changed with what its viewer must not know: {} saw\n  {}\nand then\n  {}",
                        name_of(member.seat), to_json(view.node()), to_json(changed.node())));
      }
      require(sight_of(*other, member) == sight_of(state_, member),
              "an entity changed with what its viewer must not know");
    }
  }

  const std::shared_ptr<const Rules>& rules_;
  const UntypedPlan& plan_;
  Random random_;
  Report& report_;
  match::RoomState state_;
  std::unique_ptr<replication::Replicator> replicator_;
  std::map<MemberId, Data> copies_;
  std::optional<Data> departed_;  // The next player who joins brings this character back.
  MemberId last_member_ = 0;
};

}  // namespace

Report run(const std::shared_ptr<const Rules>& rules, const UntypedPlan& plan) {
  Report report;
  for (int playout = 0; playout < plan.playouts && report.failure.empty(); ++playout) {
    const std::uint64_t seed = plan.seed + playout;
    std::string history;
    try {
      Playout(rules, plan, Random::from_number(seed), report).play(history);
    } catch (const std::exception& error) {
      report.failure =
          fmt::format("{}\nwith seed {}, after these inputs (seats count from 0):{}", error.what(), seed, history);
    }
  }
  return report;
}

}  // namespace parlor::testkit
