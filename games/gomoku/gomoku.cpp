#include "games/gomoku/gomoku.h"

#include <algorithm>

#include "games/gomoku/renju.h"

namespace parlor::gomoku {
namespace {

using State = Gomoku::State;

Colour colour_to_move(const State& state) { return state.moves.size() % 2 == 0 ? Colour::black : Colour::white; }
Colour colour_of(const State& state, Seat seat) { return seat == state.black ? Colour::black : Colour::white; }
Seat opponent_of(Seat seat) { return 1 - seat; }

void win(State& state, Seat seat, std::string reason, Step& step) {
  state.winner = seat == state.black ? Winner::black : Winner::white;
  state.forbidden.clear();
  step.finish({{seat}, std::move(reason)});
}

void place(State& state, Seat seat, Point point, Step& step) {
  state.moves.push_back(point);
  state.forbidden.clear();
  const Board board(state.moves);
  state.line = winning_line(board, point, overline_rule(state.rule, board.at(point)));
  if (!state.line.empty()) return win(state, seat, "line", step);
  if (state.rule == Rule::renju && colour_to_move(state) == Colour::black) state.forbidden = forbidden_points(board);
  if (std::cmp_equal(state.moves.size() + state.forbidden.size(), board_size * board_size)) {  // No move is left.
    state.winner = Winner::draw;
    step.finish({{}, "full_board"});
  }
}

}  // namespace

State Gomoku::setup(const Options& options, Step& step) { return {.rule = options.rule, .black = step.first_seat()}; }

Verdict Gomoku::check(const State& state, Seat seat, const Command& command) {
  const auto* move = std::get_if<Place>(&command);
  if (!move) return {};
  const Point point{move->x, move->y};
  if (!awaits(state, seat)) return Refusal{"not_your_turn", "it is your opponent's turn"};
  if (!on_board(point)) return Refusal{"off_board", "x and y run from 0 to 14"};
  if (std::ranges::count(state.moves, point) > 0) return Refusal{"occupied", "there is a stone there"};
  if (std::ranges::count(state.forbidden, point) > 0) return Refusal{"forbidden_move", "Renju forbids that to Black"};
  return {};
}

void Gomoku::apply(State& state, Seat seat, const Command& command, Step& step) {
  const auto* move = std::get_if<Place>(&command);
  if (move) {
    place(state, seat, {move->x, move->y}, step);
  } else {
    win(state, opponent_of(seat), "resigned", step);
  }
}

void Gomoku::on_seat(State& state, Seat seat, SeatChange change, Step& step) {
  if (change == SeatChange::left) win(state, opponent_of(seat), "forfeit", step);
}

bool Gomoku::awaits(const State& state, Seat seat) {
  return !state.winner && colour_of(state, seat) == colour_to_move(state);
}

void Gomoku::on_clock(State& state, Seat seat, Step& step) { win(state, opponent_of(seat), "time", step); }

Gomoku::View Gomoku::view(const State& state, Viewer) {
  const std::optional<Colour> turn = state.winner ? std::nullopt : std::optional(colour_to_move(state));
  return {state.moves, state.black, turn, state.winner, state.line, state.forbidden, state.rule};
}

}  // namespace parlor::gomoku
