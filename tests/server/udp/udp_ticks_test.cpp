#include "parlor/rules_of.h"
#include "server/udp/raw_channel.h"

namespace parlor::test::udp_ticks_test {
namespace {

struct Beep {
  static constexpr std::string_view name = "beep";
};

/// Its whole view changes with each tick.
struct Noise {
  static constexpr Info info{.name = "noise", .seats = 1, .tick_rate = 30};

  struct Options {
    int bytes = 1;
    bool beeps = false;
  };
  struct Control {};
  struct State {
    bool beeps = false;
    std::string text;
  };
  using View = State;

  static State setup(const Options& options, Step&) { return {options.beeps, std::string(options.bytes, 'a')}; }
  static void steer(State&, Seat, const Control&, Step&) {}
  static void tick(State& state, Step& step) {
    std::ranges::fill(state.text, 'a' + step.tick() % 26);
    if (state.beeps) step.emit(Audience::all(), Beep{});
  }
  static View view(const State& state, Viewer) { return state; }
};
PARLOR_FIELDS(Noise::Options, bytes, beeps)
PARLOR_FIELDS(Noise::State, beeps, text)

std::int64_t number_at(const Json& message, std::string_view pointer) {
  return message.at_pointer(pointer).to_number<std::int64_t>();
}

class UdpTicks : public UdpServerTest {
 protected:
  UdpTicks() { games.emplace("noise", rules_of<Noise>()); }

  Client& play(std::string_view game, std::string_view options) {
    Client& client = udp_guest();
    client.call("room.create", fmt::format(R"({{"game":"{}","options":{}}})", game, options));
    client.call("room.ready");
    return client;
  }
};

/// This shows that the channel works, and acknowledges no tick.
constexpr std::string_view no_tick = "[6,0,0]";

TEST_F(UdpTicks, AReplyComesAfterTheTickBeforeItEvenIfThatWasLost) {
  Client& client = play("noise", "{}");
  RawChannel channel(client);
  UdpSocket socket(udp_port());
  channel.await(socket, 6, no_tick);

  const std::int64_t call = client.send_call("room.view");
  std::int64_t last_on_link = 0;
  Json message;
  while ((message = client.next()).at(0) != 1) last_on_link = number_at(message, "/3/0");
  EXPECT_EQ(message.at(2), call);
  EXPECT_EQ(last_on_link, number_at(message, "/4/tick"));
}

TEST_F(UdpTicks, ATickWithAnEventGoesBothWays) {
  Client& client = play("noise", R"({"beeps":true})");
  RawChannel channel(client);
  UdpSocket socket(udp_port());
  const Json in_datagram = channel.await(socket, 6, no_tick);
  while (client.next() != in_datagram) continue;
  EXPECT_EQ(client.next().at(2), "event");
}

TEST_F(UdpTicks, TheyGoOnOverTheLinkWhileTheChannelIsSilentAndThenComeBack) {
  Client& client = play("noise", "{}");
  RawChannel channel(client);
  UdpSocket socket(udp_port());
  const std::int64_t first = number_at(channel.await(socket, 6, no_tick), "/3/0");

  std::int64_t on_link = 0;
  while (on_link < first + 20) on_link = number_at(client.push("tick"), "/0");
  while (number_at(channel.await(socket, 6, no_tick), "/3/0") <= on_link) continue;
  const auto is_view = [](const Json& push) { return push.at(2) == "view"; };
  EXPECT_EQ(std::ranges::count_if(client.unread_pushes, is_view), 1);
}

TEST_F(UdpTicks, TheyGoOnOverTheLinkIfOnlyTheyAreLost) {
  Client& client = play("noise", "{}");
  RawChannel channel(client);
  UdpSocket socket(udp_port());
  const std::int64_t first = number_at(channel.await(socket, 6, no_tick), "/3/0");

  std::int64_t last = 0;
  int in_a_row = 0;
  eventually([&] {
    channel.exchange(socket, no_tick);
    while (client.socket().readable()) {
      const Json message = client.next();
      if (message.at(2) != "tick" || number_at(message, "/3/0") < first) continue;
      in_a_row = number_at(message, "/3/0") == last + 1 ? in_a_row + 1 : 0;
      last = number_at(message, "/3/0");
    }
    return in_a_row >= 30;
  });
}

TEST_F(UdpTicks, ALargeOneIsSplit) {
  RawChannel channel(play("noise", R"({"bytes":7800})"));
  UdpSocket socket(udp_port());
  const Json tick = channel.await(socket, 6, no_tick).at(3);
  const auto letter = static_cast<char>('a' + number_at(tick, "/0") % 26);
  EXPECT_TRUE(data_of(tick.at(1)).node().bytes().ends_with(std::string(7800, letter)));
  EXPECT_GE(channel.parts, 7);
}

TEST_F(UdpTicks, AHugeOneGoesOnTheLink) {
  Client& client = play("noise", R"({"bytes":8000})");
  RawChannel channel(client);
  UdpSocket socket(udp_port());
  channel.prove(socket);
  for (int ticks = 0; ticks < 15; ++ticks) {
    EXPECT_TRUE(channel.exchange(socket, no_tick).empty());
    client.push("tick");
  }
}

TEST_F(UdpTicks, FramesAreRepeatedUntilTheyAreTakenOrHaveGoneOnTheLink) {
  Client& client = play("lockstep", R"({"seats":1,"tick_rate":30})");
  RawChannel channel(client);
  UdpSocket socket(udp_port());
  Json repeated = channel.await(socket, 7);
  while (repeated.at(3).as_array().size() < 3) repeated = channel.await(socket, 7);

  channel.taken = number_at(repeated, "/2") + 1;
  while (number_at(repeated, "/2") <= channel.taken) repeated = channel.await(socket, 7);
  const std::int64_t untaken = number_at(repeated, "/3/0/0");

  // The channel falls silent now, so the link has to bring that frame, and all later ones, with no gap.
  std::int64_t next = untaken;
  while (next < untaken + 30) {
    const Json message = client.next();
    boost::json::array frames;
    if (message.at(0) == 7) frames = message.at(3).as_array();
    if (message.at(0) == 2 && message.at(2) == "frame") frames.push_back(message.at(3));
    for (const Json& frame : frames) {
      if (number_at(frame, "/0") >= untaken) ASSERT_EQ(frame.at(0), next++);
    }
  }
}

}  // namespace
}  // namespace parlor::test::udp_ticks_test
