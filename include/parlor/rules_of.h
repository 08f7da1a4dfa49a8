// rules_of<MyGame>() is what a server and the test kit take.
#pragma once

#include "parlor/game_check.h"
#include "parlor/rules.h"
#include "parlor/scene.h"
#include "parlor/schema.h"

namespace parlor {
namespace detail {

template <class Game>
constexpr bool has_ticks = Game::info.tick_rate != 0;
template <class Game>
constexpr bool is_world = Game::info.is_world();

inline bool holds_reals(const Type& type) {
  return type.kind == Type::Kind::real || std::ranges::any_of(type.parts, holds_reals) ||
         std::ranges::any_of(type.fields, holds_reals, &Field::type);
}

template <class Game>
class TypedMatch final : public Match {
 public:
  TypedMatch(const Game& game, typename Game::State state, Reals reals = Reals::finite)
      : game_(game), state_(std::move(state)), reals_(reals) {}

  Verdict check(Seat seat, Node command, const Seating& seating) const override {
    if constexpr (has_commands) {
      typename Game::Command decoded;
      try {
        decoded = decode<typename Game::Command>(command);
      } catch (const BadValue& error) {
        return Refusal{"bad_argument", error.what()};
      }
      if constexpr (requires { game_.check(state_, seat, decoded, seating); }) {
        return game_.check(state_, seat, decoded, seating);
      } else {
        return game_.check(state_, seat, decoded);
      }
    } else {
      return Refusal{"bad_argument", "this game has no commands"};
    }
  }
  void apply(Seat seat, Node command, Step& step) override {
    if constexpr (has_commands) game_.apply(state_, seat, decode<typename Game::Command>(command), step);
    // A NaN that was found only at the next save would close the room, and not refuse this command.
    if constexpr (!has_ticks<Game>) {
      static const bool may_hold_nan = holds_reals(type_of<typename Game::State>());
      if (may_hold_nan) save();
    }
  }
  void on_timer(TimerId id, Step& step) override {
    if constexpr (requires { &Game::on_timer; }) game_.on_timer(state_, id, step);
  }
  void on_seat(Seat seat, SeatChange change, Step& step) override {
    if constexpr (requires { &Game::on_seat; }) game_.on_seat(state_, seat, change, step);
  }
  Data view(Viewer viewer, const Seating& seating) const override { return encode(typed_view(viewer, seating)); }
  void views(std::span<const Viewer> viewers, const Seating& seating, const ViewSink& sink) const override {
    std::optional<typename Game::View> previous;
    Data encoded;
    for (const Viewer viewer : viewers) {
      typename Game::View current = typed_view(viewer, seating);
      const bool is_repeat = previous && same_fields(*previous, current);
      if (!is_repeat) encoded = encode(previous.emplace(std::move(current)));
      sink(encoded.node(), is_repeat);
    }
  }
  Data save() const override { return encode_with(reals_, state_); }

  bool awaits(Seat seat, const Seating& seating) const override {
    if constexpr (requires { game_.awaits(state_, seat, seating); }) {
      return game_.awaits(state_, seat, seating);
    } else if constexpr (requires { &Game::awaits; }) {
      return game_.awaits(state_, seat);
    } else {
      return false;
    }
  }
  bool on_clock(Seat seat, Step& step) override {
    if constexpr (requires { &Game::on_clock; }) game_.on_clock(state_, seat, step);
    return requires { &Game::on_clock; };
  }

  void steer(Seat seat, Node control, Step& step) override {
    if constexpr (has_ticks<Game>) game_.steer(state_, seat, decode<typename Game::Control>(control), step);
  }
  void tick(Step& step) override {
    if constexpr (has_ticks<Game>) game_.tick(state_, step);
  }
  void on_resume(Step& step) override {
    if constexpr (requires { &Game::on_resume; }) game_.on_resume(state_, step);
  }

  void enter(Seat seat, const std::string& name, Node character, Step& step) override {
    // A character may have been stored before the game had all of its fields.
    if constexpr (is_world<Game>)
      game_.enter(state_, seat, name, decode<typename Game::Character>(character, Missing::keep_default), step);
  }
  Data character(Seat seat) const override {
    if constexpr (is_world<Game>) return encode_with<typename Game::Character>(reals_, game_.character(state_, seat));
    return {};
  }
  void show(UntypedScene& untyped) const override {
    if constexpr (is_world<Game>) {
      Scene<typename Game::Entity> scene(untyped);
      game_.show(state_, scene);
    }
  }

  void run_frame(const InputFrame& frame, Step& step) override {
    if constexpr (requires { &Game::run_frame; }) game_.run_frame(state_, frame, step);
  }

 private:
  static constexpr bool has_commands = requires { typename Game::Command; };

  typename Game::View typed_view(Viewer viewer, const Seating& seating) const {
    if constexpr (Game::info.frame_sync) {
      return {};
    } else if constexpr (requires { game_.view(state_, viewer, seating); }) {
      return game_.view(state_, viewer, seating);
    } else {
      return game_.view(state_, viewer);
    }
  }

  const Game& game_;
  typename Game::State state_;
  Reals reals_;
};

template <class Game>
class TypedRules final : public Rules {
 public:
  explicit TypedRules(Files given) : Rules(std::move(given), "tables with marked rows"), game_(make(files())) {}

  std::shared_ptr<const Rules> with_files(Files other) const override {
    return std::make_shared<TypedRules>(std::move(other));
  }
  const Info& info() const override { return Game::info; }
  Schema schema() const override {
    Schema schema{type_of<Options>(), type_of<typename Game::View>()};
    if constexpr (requires { typename Game::Command; }) schema.command = type_of<typename Game::Command>();
    if constexpr (requires { typename Game::Event; }) schema.event = type_of<typename Game::Event>();
    if constexpr (has_ticks<Game>) schema.control = type_of<typename Game::Control>();
    if constexpr (is_world<Game>) {
      schema.entity = type_of<typename Game::Entity>();
      schema.character = type_of<typename Game::Character>();
      schema.creation = type_of<typename Game::Creation>();
    }
    if constexpr (has_queries) {
      boost::mp11::mp_for_each<typename Game::Query>([&]<class Query>(const Query& query) {
        using Answer = std::remove_cvref_t<decltype(std::declval<const Game&>().answer(query))>;
        schema.queries.push_back({type_of<Query>(), type_of<Answer>()});
        schema.queries.back().args.tag = Query::name;
      });
    }
    return schema;
  }
  bool has_turns() const override {
    return requires { &Game::awaits; };
  }
  bool has_bot() const override {
    return (has_turns() || has_ticks<Game>) && !is_world<Game> && requires { &Game::bot; };
  }
  bool is_judge() const override {
    return requires { &Game::run_frame; };
  }
  FrameSettings frame_settings(Node options) const override {
    if constexpr (requires { &Game::frame_settings; }) return game_.frame_settings(decode<Options>(options));
    return Rules::frame_settings(options);
  }

  Data complete_options(Node given) const override { return encode(decode<Options>(given, Missing::keep_default)); }
  Data vet_control(Node given) const override {
    if constexpr (has_ticks<Game>) {
      const auto control = decode<typename Game::Control>(given);
      if constexpr (requires { &Game::vet; }) game_.vet(control);
      return encode(control);
    }
    return {};
  }
  Data create_character(Node creation) const override {
    if constexpr (is_world<Game>) {
      return encode<typename Game::Character>(
          game_.create(decode<typename Game::Creation>(creation, Missing::keep_default)));
    }
    return {};
  }

  SeatRange seats(Node options) const override {
    if constexpr (requires { &Game::seats; }) {
      return range_of(game_.seats(decode<Options>(options)));
    } else {
      return range_of(Game::info.seats);
    }
  }
  Data blank_view() const override { return encode(typename Game::View{}); }
  std::unique_ptr<Match> start(Node options, Step& step) const override {
    return std::make_unique<TypedMatch<Game>>(game_, game_.setup(decode<Options>(options), step));
  }
  std::unique_ptr<Match> restore(Node saved, Reals reals) const override {
    return std::make_unique<TypedMatch<Game>>(game_, decode<typename Game::State>(saved), reals);
  }
  Data think(Node view, BotTurn& turn) const override {
    if constexpr (requires { &Game::bot; }) {
      const auto choice = game_.bot(decode<typename Game::View>(view), turn);
      if constexpr (has_ticks<Game>) {
        return encode<typename Game::Control>(choice);
      } else {
        return encode<typename Game::Command>(choice);
      }
    }
    return {};
  }
  std::optional<Data> answer(std::string_view query, Node args) const override {
    std::optional<Data> result;
    if constexpr (has_queries) {
      boost::mp11::mp_for_each<typename Game::Query>([&]<class Query>(const Query&) {
        if (query == Query::name) result = encode(game_.answer(decode<Query>(args)));
      });
    }
    return result;
  }

  bool has_upgrade() const override {
    return requires { &Game::upgrade; };
  }
  Data upgrade(Node saved, int rules_version) const override {
    if constexpr (requires { &Game::upgrade; }) {
      if (rules_version != Game::info.rules_version)
        return encode_with<typename Game::State>(Reals::any, game_.upgrade(saved, rules_version));
    }
    return Data(saved);
  }

 private:
  using Options = typename Game::Options;
  static constexpr bool has_queries = requires { typename Game::Query; };

  static SeatRange range_of(SeatRange range) { return range; }
  static SeatRange range_of(int seats) { return {std::min(Game::info.min_seats, seats), seats}; }

  static Game make(const Files& files) {
    if constexpr (std::is_constructible_v<Game, const Files&>) {
      return Game(files);
    } else {
      return Game{};
    }
  }

  Game game_;
};

}  // namespace detail

/// Throws BadValue if the game refuses these files.
template <class Game>
std::shared_ptr<const Rules> rules_of(Files files = {}) {
  if constexpr (detail::GameCheck<Game>::passes) return std::make_shared<detail::TypedRules<Game>>(std::move(files));
  return nullptr;
}

}  // namespace parlor
