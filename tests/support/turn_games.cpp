#include "support/turn_games.h"

#include "parlor/rules_of.h"

namespace parlor::test {
namespace turn_games {

enum class Flaw { none, bot_throws, bot_cheats, setup_throws };
PARLOR_ENUM(Flaw, none, bot_throws, bot_cheats, setup_throws)

struct Move {
  static constexpr std::string_view name = "move";
  std::optional<std::string> by;
};
PARLOR_FIELDS(Move, by)

struct Finish {
  static constexpr std::string_view name = "finish";
  std::vector<Seat> winners;
};
PARLOR_FIELDS(Finish, winners)

struct Emote {
  static constexpr std::string_view name = "emote";
  bool restart = false;
};
PARLOR_FIELDS(Emote, restart)

struct Turns {
  static constexpr Info info{.name = "turns"};

  struct Options {
    int seats = 2;
    int length = 100;
    Flaw flaw = Flaw::none;
  };
  struct State {
    Options options;
    std::vector<std::string> moves{};
    std::vector<Seat> left{};
  };
  struct View {
    std::optional<int> secret;
    std::vector<std::string> moves;
    std::vector<Seat> left;
    Flaw flaw = Flaw::none;
  };
  using Command = std::variant<Move, Finish, Emote>;

  static int seats(const Options& options) { return options.seats; }

  static State setup(const Options& options, Step&) {
    if (options.flaw == Flaw::setup_throws) throw std::logic_error("as asked");
    return {options};
  }

  static bool awaits(const State& state, Seat seat) {
    const auto made = std::ssize(state.moves);
    return made < state.options.length && made % state.options.seats == seat;
  }

  static Verdict check(const State& state, Seat seat, const Command& command) {
    const auto* move = std::get_if<Move>(&command);
    if (move && !awaits(state, seat)) return Refusal{"not_your_turn", "wait"};
    return move && move->by == "cheat" ? Refusal{"illegal", "no cheating"} : Verdict();
  }

  static void apply(State& state, Seat seat, const Command& command, Step& step) {
    if (const auto* finish = std::get_if<Finish>(&command)) return step.finish({finish->winners, "as asked"});
    if (const auto* emote = std::get_if<Emote>(&command)) {
      if (emote->restart) step.restart_clock(seat);
      return;
    }
    state.moves.push_back(fmt::format("{} {}", seat, std::get<Move>(command).by.value_or("person")));
  }

  static void on_seat(State& state, Seat seat, SeatChange change, Step&) {
    if (change == SeatChange::left) state.left.push_back(seat);
  }

  static View view(const State& state, Viewer viewer) {
    return {viewer ? std::optional(100 + *viewer) : std::nullopt, state.moves, state.left, state.options.flaw};
  }

  static Command bot(const View& view, BotTurn& turn) {
    if (view.flaw == Flaw::bot_throws) throw std::logic_error("as asked");
    if (view.flaw == Flaw::bot_cheats) return Move{"cheat"};
    return Move{fmt::format("bot {} saw {}", turn.level, view.secret.value_or(0))};
  }
};
PARLOR_FIELDS(Turns::Options, seats, length, flaw)
PARLOR_FIELDS(Turns::State, options, moves, left)
PARLOR_FIELDS(Turns::View, secret, moves, left, flaw)

struct Lenient : Turns {
  static constexpr Info info{.name = "lenient"};
  static void on_clock(State& state, Seat seat, Step& step) { apply(state, seat, Move{"clock"}, step); }
};

struct Covered : Lenient {
  static constexpr Info info{.name = "covered", .secrets = true, .bots_cover = true};
};

struct Lounge : Lenient {
  static constexpr Info info{.name = "lounge", .drop_in = true, .bots_cover = true};
};

}  // namespace turn_games

void add_turn_games(match::Catalog& games) {
  using namespace turn_games;
  for (const auto& rules : {rules_of<Turns>(), rules_of<Lenient>(), rules_of<Covered>(), rules_of<Lounge>()}) {
    games.emplace(rules->info().name, rules);
  }
}

std::string finish(std::string_view winners) { return fmt::format(R"({{"do":"finish","winners":{}}})", winners); }

std::string player_of(Client& client) { return text_of(client.call("player.profile").at("player")); }

std::string naming(Client& client) { return fmt::format(R"({{"player":"{}"}})", player_of(client)); }

}  // namespace parlor::test
