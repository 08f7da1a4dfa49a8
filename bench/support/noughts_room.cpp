#include "bench/support/noughts_room.h"

#include <fmt/core.h>

#include "base/json.h"
#include "bench/swarm/noughts.h"

namespace parlor::bench {

void NoughtsRoom::sign_in(std::uint16_t port) {
  for (Client& player : players_) {
    player.connect(port);
    player.call("auth.guest");
  }
}

void NoughtsRoom::start(std::string_view game, const Task& done) {
  if (std::exchange(is_in_room_, true)) {
    for (Client& player : players_) player.call("room.leave");
  }
  players_[0].call("room.create", from_json(fmt::format(R"({{"game": "{}"}})", game)), [this, done](Node created) {
    players_[0].call("room.ready");
    players_[1].call("room.join", join_args(created));
    players_[1].call("room.ready", [this, done](Node) { players_[0].call("room.view", [done](Node) { done(); }); });
  });
}

void NoughtsRoom::move_out_of_turn(const Client::OnRefusal& then) {
  const auto fail = [](Node) { throw std::runtime_error("a move out of turn was allowed"); };
  players_[1].call("room.act", mark(0), fail, then);
}

void NoughtsRoom::play_from(std::size_t move, const Task& done) {
  if (move == drawn_match.size()) return done();
  players_[move % 2].call("room.act", mark(drawn_match[move]), [this, move, done](Node) { play_from(move + 1, done); });
}

Data NoughtsRoom::mark(int cell) const { return encode(noughts::Noughts::Command(noughts::Mark{first_cell_ + cell})); }

}  // namespace parlor::bench
