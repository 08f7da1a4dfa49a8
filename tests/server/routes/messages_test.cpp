#include "frontends/dialects/landlord/messages.h"

#include <gmock/gmock.h>

#include "base/failure.h"
#include "base/length_prefix.h"
#include "cli/settings_parser.h"
#include "frontends/dialects/arpg/frames.h"
#include "support/scratch_folder.h"
#include "support/server_fixture.h"

namespace parlor::test::messages_test {
namespace {

/// A dialect's frames, by a single number. For arpg, it is the type in module 1.
struct Wire {
  std::string dialect;
  std::string (*reply)(int number, const std::string& text);
  std::string (*request)(int number, const std::string& text) = reply;
  int built_in = 1;
  std::size_t too_long = 2000;

  MessageCode code(int number) const { return dialect == "arpg" ? MessageCode(1, number) : MessageCode(number); }
};

void PrintTo(const Wire& wire, std::ostream* out) { *out << wire.dialect; }

const std::array wires{
    Wire{"landlord",
         [](int number, const std::string& text) {
           return dialects::landlord::encode({static_cast<dialects::landlord::Type>(number), text});
         }},
    Wire{"jungle", [](int number, const std::string& text) { return prefixed_frame(std::int32_t{number}, text); },
         [](int number, const std::string& text) { return prefixed_frame(std::int64_t{number} << 32 | 1, text); }},
    Wire{"arpg",
         [](int number, const std::string& text) {
           std::string frame;
           dialects::arpg::put_frame(frame, {1, number}, text);
           return frame;
         }},
    Wire{.dialect = "unet",
         .reply = [](int number,
                     const std::string& text) { return prefixed_frame(static_cast<std::uint16_t>(number), text); },
         .too_long = 70'000},
};

enum { who = 50, to_one, to_all, to_others, silent, oversized, unknown };

class Messages : public ServerTest, public testing::WithParamInterface<Wire> {
 protected:
  Messages() { cli::set_setting(settings, "unet.timeout_ms=600000"); }

  void on(int number, Routes::MessageHandler handler) {
    routes.on_message(wire.dialect, wire.code(number), std::move(handler));
  }

  Socket& dial(bool is_greeted = true) {
    Socket& socket = sockets_.emplace_back(ports().at(wire.dialect));
    for (int greeting = 0; is_greeted && wire.dialect == "arpg" && greeting < 3; ++greeting) {
      for (std::string frame; !dialects::arpg::frame_size(frame);) frame += socket.read(1);
    }
    return socket;
  }

  void expect(const Socket& socket, int number, const std::string& text) const {
    const std::string frame = wire.reply(number, text);
    EXPECT_EQ(socket.read(frame.size()), frame);
  }

  /// Also shows that nothing else has come.
  void expect_echo(const Socket& socket, int number) const {
    socket.write(wire.request(number, "艾达"));
    expect(socket, number, "艾达");
  }

  const Wire& wire = GetParam();
  const Routes::MessageHandler echo = [](Context& context, const DialectMessage& message) { context.reply(message); };

 private:
  std::list<Socket> sockets_;
};
INSTANTIATE_TEST_SUITE_P(, Messages, testing::ValuesIn(wires), testing::PrintToStringParamName());

TEST_P(Messages, AHandlerTakesAnyCodeAndSendsToOneToAllOrToTheOthers) {
  on(wire.built_in, echo);
  routes.on_other_messages(wire.dialect, echo);
  on(who, [](Context& context, const DialectMessage& message) {
    context.store(message.text, context.sender().player, Context::everyone);
    context.reply(message);
  });
  on(to_one, [](Context& context, const DialectMessage& message) {
    context.send(context.load<std::string>(message.text, Context::everyone).value(), message);
  });
  on(to_all, [](Context& context, const DialectMessage& message) { context.send_all(message); });
  on(to_others, [](Context& context, const DialectMessage& message) { context.send_others(message); });
  on(silent, [](Context&, const DialectMessage&) {});
  on(oversized, [this](Context& context, const DialectMessage& message) {
    context.reply(message);
    context.reply({message.code, std::string(wire.too_long, 'x')});
  });
  Client& native = guest();
  const Socket& ada = dial();
  const Socket& lin = dial();
  const Socket& kim = dial();
  expect_echo(ada, wire.built_in);
  expect_echo(kim, unknown);
  lin.write(wire.request(who, "lin"));
  expect(lin, who, "lin");

  ada.write(wire.request(silent, "") + wire.request(oversized, "") + wire.request(to_one, "lin") +
            wire.request(to_others, "a") + wire.request(to_all, "b"));
  expect(lin, to_one, "lin");
  for (const Socket* other : {&lin, &kim}) expect(*other, to_others, "a");
  for (const Socket* anyone : {&ada, &lin, &kim}) expect(*anyone, to_all, "b");
  native.call("room.list");
  EXPECT_TRUE(native.unread_pushes.empty());
}

TEST_P(Messages, WithFramingAloneLuaGetsEveryCode) {
  const ScratchFolder folder;
  folder.write("mine/routes.lua", fmt::format(R"(return {{ messages = {{ {} = {{
  framing_alone = true,
  [{}] = function(context, message) context.send_all(message.code, context.guest and "guest") end,
  other = function(context, message) context.reply(message.code, message.text) end,
}} }} }})",
                                              wire.dialect, wire.dialect == "arpg" ? R"("1.52")" : "52"));
  settings.games_folder = folder.path;
  const Socket& socket = dial(false);
  for (const int number : {0, 1, 2, int{unknown}}) expect_echo(socket, number);
  socket.write(wire.request(to_all, ""));
  expect(socket, to_all, "guest");
  EXPECT_EQ(room_count(), 0);
}

TEST_P(Messages, TheManualsExampleReachesJungleClientsAlone) {
  settings.games_folder = "examples/shout";
  routes.on_other_messages(wire.dialect, echo);
  const Socket& socket = dial();
  socket.write(wire.request(100, "hello"));
  expect(socket, 100, wire.dialect == "jungle" ? "sent" : "hello");
}

TEST_P(Messages, ACodeThatIsTakenTwiceStopsTheStart) {
  on(who, echo);
  on(who, echo);
  EXPECT_THAT(failure_of([this] { ports(); }),
              testing::Optional(testing::HasSubstr("50 of the " + wire.dialect + " dialect is registered twice")));
}

}  // namespace
}  // namespace parlor::test::messages_test
