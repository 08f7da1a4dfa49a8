// A game that collects numbers up to a goal. It takes the same command any number of times, so only the server can
// prevent a repeat. It has all that a turn game can have: secrets, chance, a timer, events, a clock and a bot.
#include "parlor/rules_of.h"
#include "sim/playbook.h"

namespace parlor::sim {
namespace {

struct Add {
  static constexpr std::string_view name = "add";  // The event has the same name.
  int number = 0;                                  // A person's is above 0, a clock's is 0, and a bot's is below 0.
};
PARLOR_FIELDS(Add, number)

struct Tally {
  static constexpr Info info{.name = "tally", .secrets = true, .bots_cover = true};
  static constexpr Millis redraw_ms = 900;

  struct Options {
    int seats = 2;
    int goal = 10;
  };
  struct State {
    int goal = 0;
    std::vector<int> numbers{};
    std::vector<int> secrets{};  // Each seat has one.
  };
  struct View {
    std::vector<int> numbers;
    std::optional<int> secret;
  };
  using Command = std::variant<Add>;

  static int seats(const Options& options) { return options.seats; }

  static State setup(const Options& options, Step& step) {
    State state{options.goal, {}, std::vector<int>(options.seats)};
    on_timer(state, 0, step);
    return state;
  }

  static Verdict check(const State&, Seat, const Command& command) {
    return std::get<Add>(command).number % 13 == 0 ? Refusal{"unlucky", "no multiples of 13"} : Verdict();
  }

  static void apply(State& state, Seat seat, const Command& command, Step& step) {
    state.numbers.push_back(std::get<Add>(command).number);
    step.emit(Audience::all(), std::get<Add>(command));
    if (std::ssize(state.numbers) == state.goal) step.finish({{seat}, "goal"});
  }

  static void on_timer(State& state, TimerId timer, Step& step) {
    for (int& secret : state.secrets) secret = step.random().below(1000);
    step.set_timer(timer, redraw_ms);
  }

  static bool awaits(const State&, Seat) { return true; }
  static void on_clock(State& state, Seat seat, Step& step) { apply(state, seat, Add{0}, step); }
  static Command bot(const View&, BotTurn& turn) { return Add{-1 - turn.random.below(12)}; }

  static View view(const State& state, Viewer viewer) {
    return {state.numbers, viewer ? std::optional(state.secrets[*viewer]) : std::nullopt};
  }
};
PARLOR_FIELDS(Tally::Options, seats, goal)
PARLOR_FIELDS(Tally::State, goal, numbers, secrets)
PARLOR_FIELDS(Tally::View, numbers, secret)

std::string options(Schedule& dice) {
  const int seats = dice.one_of({2, 2, 3});
  return fmt::format(R"({{"seats":{},"goal":{}}})", seats, dice.one_of({3, 12, 80}));  // A goal of 80 spans a snapshot.
}

std::optional<Move> tally_move(Schedule& dice, Node /*view*/, Seat /*seat*/) {
  const int number = dice.between(1, 999'999);
  return Move{fmt::format(R"("do":"add","number":{})", number), std::to_string(number)};
}

std::vector<Mark> tally_marks(Node view) {
  std::vector<Mark> numbers;
  for (const int number : decode<Tally::View>(view).numbers) {
    if (number > 0) numbers.push_back(std::to_string(number));
  }
  return numbers;
}

std::optional<Mark> mark_in(Node event) {
  if (field(event, "name").text() != Add::name) return std::nullopt;
  const int number = decode<Add>(field(event, "data")).number;
  return number > 0 ? std::optional(std::to_string(number)) : std::nullopt;
}

}  // namespace

Playbook tally_playbook() { return {rules_of<Tally>(), true, options, tally_move, tally_marks, mark_in}; }

}  // namespace parlor::sim
