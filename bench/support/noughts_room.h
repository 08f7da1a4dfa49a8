#pragma once

#include <array>

#include "bench/support/client.h"

namespace parlor::bench {

/// Two players of a starter's tic-tac-toe.
class NoughtsRoom {
 public:
  static constexpr std::array drawn_match{0, 1, 2, 4, 3, 5, 7, 6, 8};

  /// The cells are numbered from `first_cell`, which is 1 in Lua.
  NoughtsRoom(Reactor& reactor, int first_cell) : players_{Client(reactor), Client(reactor)}, first_cell_(first_cell) {}

  void sign_in(std::uint16_t port);
  /// Leaves any room that the two are in, and starts a match in a new one.
  void start(std::string_view game, const Task& done);
  /// Plays the match to a draw.
  void play(const Task& done) { play_from(0, done); }
  /// Gives the code with which the rules refuse that.
  void move_out_of_turn(const Client::OnRefusal& then);

 private:
  void play_from(std::size_t move, const Task& done);
  Data mark(int cell) const;

  std::array<Client, 2> players_;
  int first_cell_;
  bool is_in_room_ = false;
};

}  // namespace parlor::bench
