// Small games with turns and a bot. In each the seats move in order, and the view's `moves` says who made each move:
// "0 person", "1 clock", or "2 bot 3 saw 102", which names the bot's level and the secret in the view that it was
// given.
//
//   turns     whoever runs out of time loses
//   lenient   a clock that runs out makes the move
//   covered   lenient, with secrets, and bots play for people
//   lounge    covered, and drop-in; the view's `left` lists the seats that were given up
//
// Options: `seats`; `length`, the number of moves after which nobody has a turn; `flaw`, which is `bot_throws`,
// `bot_cheats` or `setup_throws`. Commands: `move`; and at any time `finish` with `winners`, or `emote`, which changes
// nothing, but restarts the sender's clock if it has `restart`.
#pragma once

#include "support/server_fixture.h"

namespace parlor::test {

void add_turn_games(match::Catalog& games);

inline constexpr std::string_view a_move = R"({"do":"move"})";
std::string finish(std::string_view winners);
std::string player_of(Client& client);
/// Arguments that name the client's player.
std::string naming(Client& client);

/// Adds those games to a fixture. Their bots move at once.
template <class Fixture>
class WithTurnGames : public Fixture {
 protected:
  WithTurnGames() {
    add_turn_games(this->games);
    this->settings.rooms.bots.delay_ms = 0;
  }

  /// A guest who has made room "r". `wanted` is the rest of room.create's arguments.
  Client& host(std::string_view wanted) {
    Client& client = this->guest("Host");
    client.call("room.create", fmt::format(R"({{"room":"r",{}}})", wanted));
    return client;
  }

  Client& player() { return visitor("Player", R"({"room":"r"})"); }
  Client& watcher() { return visitor("Watcher", R"({"room":"r","watch":true})"); }

  /// Two guests in a running match in room "r". The first has the view of its start.
  std::pair<Client&, Client&> pair_at(std::string_view wanted) {
    Client& first = host(wanted);
    Client& second = player();
    for (Client* client : {&second, &first}) client->call("room.ready");
    return {first, second};
  }

  /// Queues them all, and gives them by seat once their match has begun.
  static std::vector<Client*> queue_together(const std::vector<Client*>& clients, std::string_view wanted) {
    for (Client* client : clients) {
      client->unread_pushes.clear();
      client->call("queue.join", fmt::format("{{{}}}", wanted));
    }
    std::vector<Client*> by_seat(clients.size());
    for (Client* client : clients) by_seat.at(client->push("view").at("seat").as_int64()) = client;
    return by_seat;
  }

  /// Two guests whom the queue has paired, by seat.
  std::pair<Client&, Client&> paired(std::string_view wanted) {
    const auto seats = queue_together({&this->guest("Player"), &this->guest("Player")}, wanted);
    return {*seats[0], *seats[1]};
  }

  /// Each seat makes one move, as a match needs in order to be rated.
  static void move_once(const std::vector<Client*>& seats) {
    for (Client* client : seats) client->call("room.act", a_move);
  }

  /// The same two, after a move each.
  std::pair<Client&, Client&> rated_pair(std::string_view wanted) {
    auto [first, second] = paired(wanted);
    move_once({&first, &second});
    return {first, second};
  }

  Client& resumed(const Client& earlier) {
    Client& client = this->connect();
    EXPECT_EQ(client.resume(earlier).at("resumed"), true);
    return client;
  }

 private:
  Client& visitor(std::string_view name, std::string_view args) {
    Client& client = this->guest(name);
    client.call("room.join", args);
    return client;
  }
};

}  // namespace parlor::test
