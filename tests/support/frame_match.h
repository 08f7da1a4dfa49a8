// For tests of frame sync through real sockets.
#pragma once

#include <boost/json/serialize.hpp>

#include "base/text.h"
#include "room/frames/checksum_votes.h"
#include "support/server_fixture.h"

namespace parlor::test {

using Frames = std::vector<Json>;

inline std::string json_bytes(std::string_view bytes) {
  return fmt::format(R"({{"$bin":"{}"}})", to_base64(bytes_of(bytes)));
}
inline std::string bytes_in(const Json& value) { return from_base64(text_of(value.at("$bin"))).value(); }
inline std::int64_t number_of(const Json& frame) { return frame.at(0).as_int64(); }

inline void notify(Client& client, std::string_view route, std::string_view data) {
  client.send(fmt::format(R"([2,"{}",{}])", route, data));
}

inline void send_checksum(Client& client, std::int64_t frame, std::string_view checksum) {
  notify(client, "room.checksum", fmt::format("[{},{}]", frame, json_bytes(checksum)));
}

/// Reads frames up to that one, and returns them. They must have no gap.
inline Frames frames_until(Client& client, std::int64_t last) {
  Frames frames{client.push("frame")};
  while (number_of(frames.back()) < last) {
    frames.push_back(client.push("frame"));
    EXPECT_EQ(number_of(frames.back()), number_of(frames.front()) + std::ssize(frames) - 1);
  }
  return frames;
}

/// Reads frames until they have had so many inputs, and returns those.
inline std::vector<Json> next_inputs(Client& client, std::size_t count) {
  std::vector<Json> inputs;
  while (inputs.size() < count) {
    const Json frame = client.push("frame");
    for (const Json& input : frame.at(1).as_array()) inputs.push_back(input);
  }
  return inputs;
}

/// Reads all pages. `more_args` starts with a comma.
inline Frames fetch_frames(Client& client, std::string_view route = "room.frames", std::string_view more_args = "") {
  Frames frames;
  for (Json from = 1; !from.is_null();) {
    const Json page = client.call(route, fmt::format(R"({{"from":{}{}}})", serialize(from), more_args));
    for (const Json& frame : page.at("frames").as_array()) frames.push_back(frame);
    from = page.at("next");
  }
  return frames;
}

/// Returns the data of the next event of that name.
inline Json next_event(Client& client, std::string_view name) {
  for (;;) {
    const Json event = client.push("event");
    if (event.at("name").as_string() == name) return event.at("data");
  }
}

inline std::string report_of(std::string_view winners) {
  return fmt::format(R"({{"frame":0,"result":{{"winners":{},"reason":"won"}}}})", winners);
}

class FrameMatch : public EachEngine {
 protected:
  /// Returns the players of a running match in room "r", by seat. `more_options` starts with a comma.
  std::vector<Client*> start_lockstep(int seats, std::string_view more_options = "") {
    std::vector<Client*> players{&guest()};
    players[0]->call("room.create",
                     fmt::format(R"({{"game":"lockstep","room":"r","options":{{"seats":{},"tick_rate":120{}}}}})",
                                 seats, more_options));
    while (std::ssize(players) < seats) players.emplace_back(&guest())->call("room.join", R"({"room":"r"})");
    for (Client* player : players) player->call("room.ready");
    for (Client* player : players) player->await("/phase", R"("playing")");
    return players;
  }

  Client& watcher() {
    Client& client = guest();
    client.call("room.join", R"({"room":"r","watch":true})");
    return client;
  }

  /// Returns the client once it has its whole view.
  Client& resumed(const Client& earlier) {
    Client& client = connect();
    client.resume(earlier);
    client.push("view");
    return client;
  }

  std::int64_t rows_in(std::string_view table) {
    return database.connect()->number(fmt::format("SELECT COUNT(*) FROM {}", table)).value();
  }
};

}  // namespace parlor::test
