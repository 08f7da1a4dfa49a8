// The starters' tic-tac-toe in C++, as a baseline for the other languages. Its cells count from 1, as in Lua.
#pragma once

#include <parlor/game.h>

#include <algorithm>

namespace noughts {

struct Mark {
  static constexpr std::string_view name = "mark";
  int cell = 0;
};
PARLOR_FIELDS(Mark, cell)

struct Noughts {
  static constexpr parlor::Info info{.name = "noughts"};
  struct Options {};
  struct View {
    std::array<parlor::Viewer, 9> board{};
    parlor::Viewer turn;
  };
  using State = View;
  using Command = std::variant<Mark>;

  static State setup(const Options&, parlor::Step& step) { return {.turn = step.first_seat()}; }
  static parlor::Verdict check(const State& state, parlor::Seat seat, const Command& command) {
    if (seat != state.turn) return parlor::Refusal{"not_your_turn", "wait for the other player"};
    return state.board.at(std::get<Mark>(command).cell - 1) ? parlor::Refusal{"occupied", "that cell is taken"}
                                                            : parlor::Verdict();
  }
  static void apply(State& state, parlor::Seat seat, const Command& command, parlor::Step& step) {
    constexpr std::array<std::array<int, 3>, 8> lines{
        {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}};
    state.board.at(std::get<Mark>(command).cell - 1) = seat;
    state.turn.reset();
    for (const auto& line : lines) {
      if (std::ranges::all_of(line, [&](int cell) { return state.board[cell] == seat; }))
        return step.finish({{seat}, "line"});
    }
    if (std::ranges::count(state.board, parlor::Viewer()) == 0) return step.finish({{}, "full_board"});
    state.turn = 1 - seat;
  }
  static View view(const State& state, parlor::Viewer) { return state; }
  static bool awaits(const State& state, parlor::Seat seat) { return seat == state.turn; }
};
PARLOR_FIELDS(Noughts::View, board, turn)

}  // namespace noughts
