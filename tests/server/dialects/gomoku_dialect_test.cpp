#include "frontends/dialects/gomoku/messages.h"
#include "support/server_fixture.h"

namespace parlor::test::gomoku_dialect_test {
namespace {

using namespace dialects::gomoku;

class TutorialClient {
 public:
  explicit TutorialClient(std::uint16_t port, Flavor flavor = {"Message"}) : socket(port), flavor_(std::move(flavor)) {}

  void send(const Message& message) const {
    std::string frame;
    encode(message, flavor_, frame);
    socket.write(frame);
  }

  /// Like the stock client, it cannot read a body in another flavor.
  Message next() const {
    std::string bytes = socket.read(4);
    while (!next_frame(bytes)) bytes += socket.read(1);
    Flavor heard = flavor_;
    Message message = *decode(*next_frame(bytes), heard);
    EXPECT_EQ(heard, flavor_);
    return message;
  }

  Message ask(const Message& request) const {
    send(request);
    return next();
  }

  Socket socket;

 private:
  Flavor flavor_;
};

#define EXPECT_MESSAGE(actual, ...) EXPECT_EQ(describe(actual), describe(__VA_ARGS__))

class GomokuDialect : public ServerTest {
 protected:
  std::uint16_t port() { return ports().at("gomoku"); }

  static void start(const TutorialClient& black, const TutorialClient& white) {
    EXPECT_MESSAGE(black.ask(CreateRoom{-7}), CreateRoom{-7, true});
    EXPECT_MESSAGE(white.ask(EnterRoom{-7}), EnterRoom{-7, Entry::player});
    EXPECT_MESSAGE(black.ask(StartGame{-7}), StartGame{.ok = true, .first = true});
    EXPECT_MESSAGE(white.next(), StartGame{.ok = true});
  }
};

TEST_F(GomokuDialect, EachClientHearsItsOwnFlavorAndCannotCheat) {
  const TutorialClient black(port());
  const TutorialClient white(port(), {"Assembly-CSharp", true});
  start(black, white);
  EXPECT_MESSAGE(white.ask(PlayChess{-7, Chess::black, 1, 1}), PlayChess{});
  EXPECT_MESSAGE(black.ask(PlayChess{-7, Chess::black, 1, 2}), PlayChess{0, Chess::black, 1, 2, true});
  EXPECT_MESSAGE(white.next(), PlayChess{0, Chess::black, 1, 2, true});
  EXPECT_MESSAGE(black.ask(PlayChess{-7, Chess::white, 3, 3}), PlayChess{});
  EXPECT_MESSAGE(white.ask(StartGame{-7}), StartGame{});
}

TEST_F(GomokuDialect, ExitingMidGameForfeitsAndFreesTheId) {
  const TutorialClient black(port());
  const TutorialClient white(port());
  start(black, white);
  EXPECT_MESSAGE(black.ask(ExitRoom{-7}), ExitRoom{.ok = true});
  EXPECT_MESSAGE(white.next(), PlayChess{.ok = true, .winner = Chess::white});
  EXPECT_MESSAGE(black.ask(CreateRoom{-7}), CreateRoom{-7, true});
}

TEST_F(GomokuDialect, AnObserverGoesUnmissedAndTheLastPlayerFreesTheRest) {
  TutorialClient host(port());
  const TutorialClient player(port());
  TutorialClient passing(port());
  const TutorialClient staying(port());
  host.ask(CreateRoom{1});
  player.ask(EnterRoom{1});
  EXPECT_MESSAGE(passing.ask(EnterRoom{1}), EnterRoom{1, Entry::observer});
  EXPECT_MESSAGE(staying.ask(EnterRoom{1}), EnterRoom{1, Entry::observer});
  EXPECT_MESSAGE(TutorialClient(port()).ask(EnterRoom{1}), EnterRoom{});
  passing.socket.close();
  EXPECT_MESSAGE(player.ask(ExitRoom{1}), ExitRoom{.ok = true});
  host.socket.close();
  EXPECT_MESSAGE(staying.next(), ExitRoom{.ok = true});
  EXPECT_MESSAGE(staying.ask(CreateRoom{1}), CreateRoom{1, true});
}

TEST_F(GomokuDialect, ALateObserverIsToldEveryMoveInOrderToTheEnd) {
  Client& black = guest();
  Client& white = guest();
  black.call("room.create", R"({"game":"gomoku","room":"5"})");
  white.call("room.join", R"({"room":"5"})");
  for (Client* player : {&black, &white}) player->call("room.ready");
  for (int move = 0; move < 8; ++move) (move % 2 == 0 ? black : white).call("room.act", place(move / 2, move % 2));
  const TutorialClient late(port());
  EXPECT_MESSAGE(late.ask(EnterRoom{5}), EnterRoom{5, Entry::observer});
  black.call("room.act", place(4, 0));

  EXPECT_MESSAGE(late.next(), StartGame{.ok = true, .watch = true});
  for (int move = 0; move < 9; ++move) {
    const Chess colour = move % 2 == 0 ? Chess::black : Chess::white;
    EXPECT_MESSAGE(late.next(), PlayChess{0, colour, move / 2, move % 2, true, move == 8 ? Chess::black : Chess::none});
  }
  EXPECT_MESSAGE(late.ask(CreateRoom{6}), CreateRoom{6, true});
}

TEST_F(GomokuDialect, InANativeRoomItsStartMeansReady) {
  Client& native = guest();
  native.call("room.create", R"({"game":"gomoku","room":"8848"})");
  TutorialClient unity(port());
  unity.ask(Enroll{"棋手"});
  unity.ask(EnterRoom{8848});
  unity.send(StartGame{8848});
  native.await("/seats/1/ready", "true");
  EXPECT_EQ(native.view().at("seats").at(1).at("name"), "棋手");
  native.call("room.ready");
  EXPECT_MESSAGE(unity.next(), StartGame{.ok = true});
  unity.socket.close();
  native.await("/view/winner", R"("black")");  // at once: it cannot resume, so its seat is not held
}

TEST_F(GomokuDialect, InItsOwnRoomANativeMemberMayStartAndResume) {
  const TutorialClient unity(port());
  unity.ask(CreateRoom{8848});
  Client& native = guest();
  native.call("room.join", R"({"room":"8848"})");
  native.call("room.ready");
  EXPECT_MESSAGE(unity.next(), StartGame{.ok = true});
  native.socket().close();
  Client& back = connect();
  back.resume(native);
  back.call("room.act", R"({"do":"resign"})");
  EXPECT_MESSAGE(unity.next(), PlayChess{.ok = true, .winner = Chess::white});
  EXPECT_EQ(back.push("left").at("reason"), "room_closed");
}

TEST_F(GomokuDialect, ItCannotEnterAnotherGame) {
  guest().call("room.create", R"({"game":"relay","room":"3"})");
  EXPECT_MESSAGE(TutorialClient(port()).ask(EnterRoom{3}), EnterRoom{});
}

TEST_F(GomokuDialect, AnUnknownTypeIsSkippedAndGarbageClosesOnlyItsLink) {
  const TutorialClient sound(port());
  sound.socket.write(std::string("\x06\x00\x63\x00hi", 6));
  for (const std::string& garbage : {std::string("\x03\x00\x01\x00", 4), std::string("\x06\x00\x02\x00hi", 6)}) {
    const TutorialClient broken(port());
    broken.socket.write(garbage);
    EXPECT_EQ(broken.socket.read_to_end(), "");
  }
  EXPECT_MESSAGE(sound.ask(HeartBeat{}), HeartBeat{});
}

}  // namespace
}  // namespace parlor::test::gomoku_dialect_test
