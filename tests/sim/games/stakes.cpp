#include "sim/games/stakes.h"

#include "parlor/rules_of.h"

namespace parlor::sim::stakes {
namespace {

struct Bet {
  static constexpr std::string_view name = "bet";
  int number = 0;  // A person's is above 0.
};
PARLOR_FIELDS(Bet, number)

std::vector<Seat> players_besides(Viewer excluded, const Seating& seating) {
  std::vector<Seat> seats;
  for (Seat seat = 0; seat < seating.seats(); ++seat) {
    if (seat != excluded && seating.player(seat)) seats.push_back(seat);
  }
  return seats;
}

void add_chips(Seat seat, std::int64_t chips, Step& step) {
  auto stack = step.data<Stack>(seat);
  stack.chips += chips;
  step.set_data(seat, stack);
}

/// A failure comes halfway, so that chips are lost unless the server undoes the first half.
void pay_another(Seat payer, Step& step, bool fails = false) {
  const std::vector<Seat> others = players_besides(payer, step);
  const std::int64_t chips = others.empty() ? 0 : std::min<std::int64_t>(step.data<Stack>(payer).chips, 3);
  add_chips(payer, -chips, step);
  if (fails) throw std::runtime_error("as planned");
  if (!others.empty()) add_chips(others[step.random().below(static_cast<int>(others.size()))], chips, step);
}

struct Table {
  using Options = stakes::Options;
  struct State {
    Options options;
    int steps = 0;
    std::vector<int> numbers{};
  };
  struct View {
    std::vector<int> numbers;
    std::vector<std::optional<std::int64_t>> chips{};
  };
  using Command = std::variant<Bet>;

  static SeatRange seats(const Options& options) { return {2, options.seats}; }
  static State setup(const Options& options, Step&) { return {options}; }
  static Verdict check(const State&, Seat, const Command&) { return {}; }

  static void apply(State& state, Seat seat, const Command& command, Step& step) {
    const int number = std::get<Bet>(command).number;
    pay_another(seat, step, state.options.breaks_after > 0 && number % 11 == 10);
    if (number > 0) state.numbers.push_back(number);
  }

  static void on_seat(State&, Seat seat, SeatChange change, Step& step) {
    if (change == SeatChange::joined || change == SeatChange::left) pay_another(seat, step);
  }

  static View view(const State& state, Viewer, const Seating& seating) {
    View view{state.numbers};
    view.chips.resize(seating.seats());
    for (const Seat seat : players_besides({}, seating)) view.chips[seat] = seating.data<Stack>(seat).chips;
    return view;
  }

  /// Nobody has asked for this step, so a failure in it breaks the room. Returns whether the goal is reached.
  static bool take_step(State& state, Step& step) {
    const bool fails = ++state.steps == state.options.breaks_after;
    const std::vector<Seat> players = players_besides({}, step);
    if (!players.empty()) pay_another(players[state.steps % players.size()], step, fails);
    return state.steps >= state.options.goal;
  }
};
PARLOR_FIELDS(Table::State, options, steps, numbers)
PARLOR_FIELDS(Table::View, numbers, chips)

struct Stakes : Table {
  static constexpr Info info{.name = games[0], .late_join = true};
  static constexpr Millis step_ms = 700;

  static State setup(const Options& options, Step& step) {
    step.set_timer(0, step_ms);
    return {options};
  }

  static void on_timer(State& state, TimerId timer, Step& step) {
    if (take_step(state, step)) return finish(step);
    step.set_timer(timer, step_ms);
  }

  /// Some matches end in the same input as a stay.
  static void on_seat(State& state, Seat seat, SeatChange change, Step& step) {
    Table::on_seat(state, seat, change, step);
    if (change == SeatChange::left && step.random().below(4) == 0) finish(step);
  }

  static bool awaits(const State&, Seat seat, const Seating& seating) { return seating.player(seat).has_value(); }
  static void on_clock(State&, Seat seat, Step& step) { pay_another(seat, step); }
  static Command bot(const View&, BotTurn&) { return Bet{}; }

  static void finish(Step& step) {
    std::vector<int> ranks(step.seats());
    for (const Seat seat : players_besides({}, step)) ranks[seat] = 1 + step.random().below(3);
    step.finish({.winners = {}, .reason = "goal", .ranks = ranks});
  }
};

/// A leaver's stay goes on here, until the match ends.
struct CoveredStakes : Stakes {
  static constexpr Info info{.name = games[1], .bots_cover = true, .late_join = true};
};

/// This room stores its seats' data with each run of ticks, and not with each change.
struct TickingStakes : Table {
  static constexpr Info info{.name = games[2], .drop_in = true, .tick_rate = 20, .teams = 2};
  static constexpr int ticks_in_a_step = 7;

  struct Control {
    int chips = 0;
  };

  static void steer(State&, Seat seat, const Control& control, Step& step) {
    if (control.chips > 0) pay_another(seat, step);
  }

  static void tick(State& state, Step& step) {
    if (step.tick() % ticks_in_a_step == 1) step.emit(Audience::all(), Beat{step.tick()});
    if (step.tick() % ticks_in_a_step == 0 && take_step(state, step)) step.finish({{0}, "goal"});
  }

  static Control bot(const View&, BotTurn& turn) { return {turn.random.below(2)}; }
};
PARLOR_FIELDS(TickingStakes::Control, chips)

std::string choose_options(Schedule& dice) {
  const Options options{dice.one_of({2, 4, 4}), dice.one_of({2, 6, 30}), dice.percent(20) ? dice.between(1, 5) : 0};
  return to_json(encode(options).node());
}

std::optional<Move> choose_bet(Schedule& dice, Node /*view*/, Seat /*seat*/) {
  const int number = dice.between(1, 999'999);
  return Move{fmt::format(R"("do":"bet","number":{})", number), fmt::format("bet {}", number)};
}

std::vector<Mark> bets_in(Node view) {
  std::vector<Mark> bets;
  for (const int number : decode<Table::View>(view).numbers) bets.push_back(fmt::format("bet {}", number));
  return bets;
}

Data choose_control(Schedule& dice, const replication::RoomView& /*view*/) {
  return encode(TickingStakes::Control{dice.between(0, 1)});
}

template <class Game>
Playbook playbook_with_turns() {
  return {.rules = rules_of<Game>(),
          .with_bots = true,
          .options = choose_options,
          .move = choose_bet,
          .marks = bets_in,
          .entry_args = choose_buy_in};
}

}  // namespace

std::string choose_buy_in(Schedule& dice) {
  return fmt::format(R"({{"chips":{}}})", dice.one_of({1, 10, 10, 20, 20, 30, 30, 60, 100, 9'000'000}));
}

}  // namespace parlor::sim::stakes

namespace parlor::sim {

Playbook stakes_playbook() { return stakes::playbook_with_turns<stakes::Stakes>(); }
Playbook covered_stakes_playbook() { return stakes::playbook_with_turns<stakes::CoveredStakes>(); }

Playbook ticking_stakes_playbook() {
  return {.rules = rules_of<stakes::TickingStakes>(),
          .with_bots = true,
          .options = stakes::choose_options,
          .control = stakes::choose_control,
          .command = [](Schedule&) -> std::string { return R"("do":"bet")"; },
          .entry_args = stakes::choose_buy_in};
}

}  // namespace parlor::sim
