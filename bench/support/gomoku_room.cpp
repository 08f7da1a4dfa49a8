#include "bench/support/gomoku_room.h"

#include <ranges>

#include "base/json.h"
#include "games/gomoku/gomoku.h"

namespace parlor::bench {
namespace {

using gomoku::Gomoku;

/// The colours fill alternate rows of four, until Black's last five stones make a line of their own.
Gomoku::Command scripted_move(int number) {
  constexpr int line_starts = GomokuRoom::moves_in_match - 9;
  const int colour = number % 2;
  if (colour == 0 && number >= line_starts) return gomoku::Place{(number - line_starts) / 2, 12};
  return gomoku::Place{number / 2 % 4, number / 8 * 2 + colour};
}

/// So that connections never overflow the server's listen queue.
template <class Connect>
void connect_in_batches(Reactor& reactor, std::deque<GomokuRoom>& rooms, Connect connect) {
  constexpr std::ptrdiff_t batch = 500;
  for (auto next = rooms.begin(); next != rooms.end();) {
    const auto count = std::min(batch, rooms.end() - next);
    reactor.run_each(std::views::counted(next, count), connect);
    next += count;
  }
}

}  // namespace

void GomokuRoom::open(std::uint16_t port, const Task& done) {
  for (Client& player : players_) {
    player.connect(port);
    player.call("auth.guest");
  }
  players_[0].call("room.create", from_json(R"({"game": "gomoku"})"), [this, done](Node created) {
    players_[1].call("room.join", join_args(created), [this, done](Node) { start_match(done); });
  });
}

void GomokuRoom::start_match(const Task& done) {
  players_[0].call("room.ready", [this, done](Node) { players_[1].call("room.ready", [done](Node) { done(); }); });
}

void GomokuRoom::rematch(const Task& done) {
  black_ = 1 - black_;
  moves_ = 0;
  start_match(done);
}

void GomokuRoom::resume(std::uint16_t port, const Task& done) {
  for (Client& player : players_) player.connect(port);
  players_[0].call("room.view", [this, done](Node room) {
    const auto view = decode<Gomoku::View>(*room.find("view"));
    if (std::ssize(view.moves) != moves_ || view.winner)
      throw std::runtime_error("a room came back as " + to_json(room));
    players_[1].call("room.view", [done](Node) { done(); });
  });
}

void GomokuRoom::hang_up() {
  for (Client& player : players_) player.hang_up();
}

void GomokuRoom::play(int count, const Task& done) {
  if (count == 0 || is_over()) return done();
  players_[(black_ + moves_) % 2].call("room.act", encode(scripted_move(moves_)), [this, count, done](Node) {
    ++moves_;
    play(count - 1, done);
  });
}

std::deque<GomokuRoom> open_rooms(Reactor& reactor, std::uint16_t port, int count) {
  std::deque<GomokuRoom> rooms;
  while (std::ssize(rooms) < count) rooms.emplace_back(reactor);
  connect_in_batches(reactor, rooms, [port](GomokuRoom& room, const Task& done) { room.open(port, done); });
  return rooms;
}

void check_rooms(Reactor& reactor, std::uint16_t port, std::deque<GomokuRoom>& rooms) {
  connect_in_batches(reactor, rooms, [port](GomokuRoom& room, const Task& done) {
    room.resume(port, [&room, done] {
      room.hang_up();
      done();
    });
  });
}

}  // namespace parlor::bench
