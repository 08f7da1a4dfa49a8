// An exception in one connection's callback ends that connection and nothing else.
#include <gmock/gmock.h>

#include "base/log.h"
#include "frontends/dialects/gomoku/messages.h"
#include "games/gomoku/gomoku.h"
#include "net/http.h"
#include "net/link_set.h"
#include "net/network.h"
#include "parlor/rules_of.h"
#include "support/server_fixture.h"

namespace parlor::test::exception_test {
namespace {

/// Collects what is logged during its life.
class CapturedLog {
 public:
  CapturedLog() {
    testing::internal::CaptureStdout();
    output_.emplace(log::Level::error);
  }
  ~CapturedLog() {
    if (output_) finish();
  }

  /// No other thread may be logging any more.
  std::string finish() {
    output_.reset();
    return testing::internal::GetCapturedStdout();
  }

 private:
  std::optional<log::Output> output_;
};

[[noreturn]] void fail() { throw std::logic_error("as asked"); }

/// Echoes '.', and takes any other byte as the name of the callback that should throw.
class Faulty final : public net::Protocol {
 public:
  Faulty(net::Link& link, net::LinkSet& other_loop, std::atomic<int>& closed)
      : link_(link), other_loop_(other_loop), closed_(closed) {}

 private:
  std::size_t receive(std::span<char> input) override {
    asked_ = input.back();
    switch (asked_) {
      case '.': link_.output() += '.'; break;
      case 'i': fail();
      case 'n': throw 7;
      case 'd': link_.defer(fail); break;
      case 'm': link_.move_to(other_loop_, fail); break;
      case 't': timer_.start(link_.loop(), 1); break;
      case 'w': link_.output() += "never sent"; break;
      case 'p':
        while (link_.admit_request()) continue;
        break;
      default: link_.close({"done", "as asked"});
    }
    return input.size();
  }

  void proceed() override { fail_if('p'); }
  void before_write() override { fail_if('w'); }
  void say_goodbye(const Refusal& /*reason*/) override {
    fail_if('g');
    fail_if('2');
  }
  void closed() override {
    ++closed_;
    fail_if('c');
    fail_if('2');
  }

  void fail_if(char callback) const {
    if (asked_ == callback) fail();
  }

  net::Link& link_;
  net::LinkSet& other_loop_;
  std::atomic<int>& closed_;
  char asked_ = 0;
  net::Timer timer_{[this] { link_.guard([this] { fail_if('t'); }); }};
};

/// Two loops with real sockets, and no server above them.
class LinkException : public testing::Test {
 protected:
  LinkException() {
    for (net::Loop* loop : network_.loops()) links_.emplace_back(*loop, net::LinkLimits{}, limiter_, online_);
    echo_port = listen(
        [this](net::Link& link) { return std::make_unique<Faulty>(link, links_[1 - link.loop().index()], closed); });
  }
  ~LinkException() override { network_.stop(); }

  std::uint16_t listen(const net::ProtocolFactory& factory) {
    return listen_with(
        [this, factory](net::Loop& loop, net::Link& link) { link.start(links_[loop.index()], factory); });
  }
  std::uint16_t listen_with(std::function<void(net::Loop&, net::Link&)> accept, bool behind_proxy = false) {
    return network_.listen({"127.0.0.1"}, 0,
                           {.accept = std::move(accept), .proxies = behind_proxy ? &loopback_ : nullptr});
  }

  /// Sends a request that makes the server throw. That connection must end without output and with one line in the
  /// log, while a connection on each loop goes on.
  void expect_only_one_ends(std::uint16_t port, std::string_view request) {
    network_.start();
    const std::array<Socket, 2> others{Socket(echo_port), Socket(echo_port)};
    const auto expect_echoes = [&] {
      for (const Socket& other : others) {
        other.write(".");
        EXPECT_EQ(other.read(1), ".");
      }
    };
    expect_echoes();
    const Socket faulty(port);
    faulty.write(request);
    EXPECT_EQ(faulty.read_to_end(), "");
    expect_echoes();
    network_.stop();
    EXPECT_EQ(links_[0].size() + links_[1].size(), others.size());
    const std::string logged = log_.finish();
    EXPECT_THAT(logged, testing::HasSubstr("is closed after an internal error"));
    EXPECT_EQ(std::ranges::count(logged, '\n'), 1) << logged;
  }

  std::uint16_t echo_port = 0;
  std::atomic<int> closed = 0;

 private:
  CapturedLog log_;
  net::AddressRanges loopback_{{"127.0.0.1"}};
  net::ConnectionLimiter limiter_{{}, {}};
  std::atomic<int> online_ = 0;
  net::Network network_{2};
  std::deque<net::LinkSet> links_;
};

struct Case {
  const char* name;
  const char* request;
};

class CallbackException : public LinkException, public testing::WithParamInterface<Case> {};

INSTANTIATE_TEST_SUITE_P(, CallbackException,
                         testing::Values(Case{"Input", "i"}, Case{"NoStdException", "n"}, Case{"Proceed", "p"},
                                         Case{"DeferredTask", "d"}, Case{"AfterAMove", "m"}, Case{"Timer", "t"},
                                         Case{"BeforeWrite", "w"}, Case{"Goodbye", "g"}, Case{"Closed", "c"},
                                         Case{"GoodbyeAndClosed", "2"}),
                         [](const auto& test) { return test.param.name; });

TEST_P(CallbackException, EndsOnlyItsConnection) {
  expect_only_one_ends(echo_port, GetParam().request);
  EXPECT_EQ(closed, 1);
}

TEST_F(LinkException, InAProtocolsFactory) {
  expect_only_one_ends(listen([](net::Link&) -> std::unique_ptr<net::Protocol> { fail(); }), "");
}

TEST_F(LinkException, BeforeTheLinkStarts) {
  expect_only_one_ends(listen_with([](net::Loop&, net::Link&) { fail(); }), "");
}

TEST_F(LinkException, AtTheEndOfAProxysHandshake) {
  expect_only_one_ends(listen_with([](net::Loop&, net::Link&) { fail(); }, true), "PROXY UNKNOWN\r\n");
}

TEST_F(LinkException, InAnHttpHandler) {
  static const net::Site site{[](const net::Request&, const net::Responder&) { fail(); }};
  expect_only_one_ends(listen([](net::Link& link) { return net::make_http_protocol(link, site); }),
                       "GET / HTTP/1.1\r\n\r\n");
}

TEST_F(LinkException, InALateHttpResponse) {
  static const net::Site site{[](const net::Request& request, const net::Responder& respond) {
    request.loop.post([respond] { respond.build_and_send([]() -> net::Response { fail(); }); });
  }};
  expect_only_one_ends(listen([](net::Link& link) { return net::make_http_protocol(link, site); }),
                       "GET / HTTP/1.1\r\n\r\n");
}

/// From the first move on, its view is one that the gomoku dialect throws on.
struct UnreadableGomoku : gomoku::Gomoku {
  struct View {
    std::vector<std::string> moves;
    Seat black = 0;
    std::vector<int> line{};
    std::vector<int> forbidden{};
    gomoku::Rule rule = gomoku::Rule::freestyle;
  };
  static View view(const State& state, Viewer /*viewer*/) {
    return {std::vector<std::string>(state.moves.size(), "?")};
  }
  static Command bot(const View& /*view*/, BotTurn& /*turn*/) { return gomoku::Resign{}; }
};
PARLOR_FIELDS(UnreadableGomoku::View, moves, black, line, forbidden, rule)

using FrontendException = ServerTest;

TEST_F(FrontendException, InABroadcastHarmsNeitherTheRoomNorItsOtherMembers) {
  namespace dialect = dialects::gomoku;
  CapturedLog captured;
  settings.threads = 1;  // The room then calls each frontend directly.
  games["gomoku"] = rules_of<UnreadableGomoku>();
  Client& black = guest("Black");
  Client& white = guest("White");
  black.call("room.create", R"({"game":"gomoku","room":"7"})");
  white.call("room.join", R"({"room":"7"})");
  white.call("room.ready");
  black.call("room.ready");

  const Socket faulty(ports().at("gomoku"));
  std::string enter;
  dialect::encode(dialect::EnterRoom{7}, {"Message"}, enter);
  faulty.write(enter);
  faulty.read(1);
  Client& later = guest("Later");
  later.call("room.join", R"({"room":"7","watch":true})");

  black.call("room.act", place(7, 7));
  faulty.read_to_end();
  for (Client* member : {&black, &white, &later}) member->await("/view/moves", R"(["?"])");
  white.call("room.act", place(8, 8));
  for (Client* member : {&black, &white, &later}) member->await("/view/moves", R"(["?","?"])");
  later.await("/watchers/0/name", R"("Later")");  // The failed member has left the room.

  stop();
  const std::string logged = captured.finish();
  EXPECT_THAT(logged, testing::HasSubstr("is closed after an internal error"));
  EXPECT_EQ(std::ranges::count(logged, '\n'), 1) << logged;
}

}  // namespace
}  // namespace parlor::test::exception_test
