// What leaves the server during a hand of Dou Dizhu.
#include <gmock/gmock.h>

#include <boost/endian/conversion.hpp>

#include "base/log.h"
#include "base/text.h"
#include "games/doudizhu/doudizhu.h"
#include "parlor/rules_of.h"
#include "support/turn_games.h"

namespace parlor::test {
namespace {

using doudizhu::Card;
using doudizhu::DouDizhu;
using testing::HasSubstr;
using testing::Not;

/// Deals the cards in order, round the table. If `swapped`, seats 1 and 2 exchange all but their two highest.
template <bool swapped>
struct Stacked : DouDizhu {
  static State setup(const Options& options, Step& step) {
    State state = DouDizhu::setup(options, step);
    state.hands = {};
    for (Card card = 0; card < 51; ++card) state.hands.at((swapped && card < 45 ? 2 * card : card) % 3).push_back(card);
    state.extra = {51, 52, 53};
    return state;
  }
};

/// Keeps each byte that a session is sent, across its links.
class Tap {
 public:
  explicit Tap(const Client& client) : token_(client.token), seen_(client.seen), last_call_(client.last_call) {}

  /// Acknowledges nothing, so each resume has all that came before sent again.
  void resume(Client& link) {
    link_ = &link;
    link.send(fmt::format(R"([0,{{"protocol":1,"resume":"{}","seen":{}}}])", token_, seen_));
    call("room.view");
  }
  void drop() { link_->socket().close(); }

  /// The error's code, or "".
  std::string call(std::string_view route, std::string_view args = "{}") {
    link_->send(fmt::format(R"([1,{},"{}",{}])", ++last_call_, route, args));
    for (;;) {
      const std::string count = link_->socket().read(4);
      const std::string frame = link_->socket().read(boost::endian::load_little_u32(bytes_of(count).data()));
      bytes += count + frame;
      const Json message = json_of(Node(frame));
      if (message.at(0) != 1 || message.at(2) != last_call_) continue;
      return message.at(3).is_null() ? "" : text_of(message.at(3).at("code"));
    }
  }

  std::string bytes;

 private:
  std::string token_;
  std::int64_t seen_;
  std::int64_t last_call_;
  Client* link_ = nullptr;
};

std::string play(std::string_view cards) { return fmt::format(R"({{"do":"play","cards":[{}]}})", cards); }

class SecretHands : public WithTurnGames<ServerTest> {
 protected:
  struct Transcripts {
    std::vector<std::string> before_the_reveal;  // the landlord's and the watcher's
    std::string after;                           // the watcher's
  };

  /// Starts from a copy of the stopped server's data, so that every id and token is the same each time.
  Transcripts play_hand(std::shared_ptr<const Rules> rules, const std::array<Client*, 4>& members) {
    const ScratchDatabase copy(Engine::sqlite);
    std::filesystem::copy(database.location().data, copy.location().data);
    settings.database = copy.location();
    games["doudizhu"] = std::move(rules);

    Client& left = resumed(*members[1]);
    Client& right = resumed(*members[2]);
    for (Client* peasant : {&left, &right}) peasant->call("room.ready");
    Tap landlord(*members[0]);
    Tap onlooker(*members[3]);
    for (Tap* tap : {&landlord, &onlooker}) tap->resume(connect());

    EXPECT_EQ(landlord.call("room.ready"), "");
    EXPECT_EQ(landlord.call("room.act", R"({"do":"bid","points":3})"), "");
    for (const char* guess : {"1", "2", "0,1", "2,2"}) EXPECT_EQ(landlord.call("room.act", play(guess)), "not_held");
    EXPECT_EQ(onlooker.call("room.act", play("1")), "not_seated");
    EXPECT_EQ(landlord.call("room.act", play("0")), "");
    EXPECT_NE(left.refusal("room.act", play("1")), "");  // for another reason in each deal
    left.call("room.act", play("46"));
    right.call("room.act", play("50"));

    landlord.call("room.view");
    landlord.drop();
    left.await("/seats/0/online", "false");
    landlord.resume(connect());
    onlooker.call("room.view");
    onlooker.resume(connect());
    Transcripts transcripts{{landlord.bytes, onlooker.bytes}, {}};

    for (Client* peasant : {&left, &right}) peasant->call("room.leave");
    landlord.call("room.leave");
    onlooker.call("room.view");
    transcripts.after = onlooker.bytes;
    stop();
    return transcripts;
  }
};

TEST_F(SecretHands, TwoDealsThatDifferOnlyInUnseenCardsGiveAViewerTheSameBytes) {
  settings.rooms.bots = {.delay_ms = 600'000, .cover_after_ms = 600'000};
  const std::array members{&host(R"("game":"doudizhu","turn_ms":0)"), &player(), &player(), &watcher()};
  stop();
  const Transcripts one = play_hand(rules_of<Stacked<false>>(), members);
  const Transcripts other = play_hand(rules_of<Stacked<true>>(), members);
  EXPECT_THAT(one.before_the_reveal, testing::Each(HasSubstr("cards_left")));
  EXPECT_EQ(one.before_the_reveal, other.before_the_reveal);
  EXPECT_NE(one.after, other.after);
}

TEST_F(SecretHands, NoCardOfAHandIsInTheTrace) {
  games["doudizhu"] = rules_of<Stacked<false>>();
  testing::internal::CaptureStdout();
  {
    const log::Output output(log::Level::trace);
    Client& landlord = host(R"("game":"doudizhu","turn_ms":0)");
    for (Client* client : {&player(), &player(), &landlord}) client->call("room.ready");
    landlord.call("room.act", R"({"do":"bid","points":3})");
    landlord.call("doudizhu.moves", R"({"hand":"3345677","last":null})");
    EXPECT_EQ(landlord.refusal("room.act", play("0,3,6,9")), "no_combination");
    stop();
  }
  const std::string trace = testing::internal::GetCapturedStdout();
  for (const char* expected : {"doudizhu.moves", R"("do":"play")", "no_combination"})
    EXPECT_THAT(trace, HasSubstr(expected));
  for (const char* secret : {"3345677", "0,3,6,9", "1,4,7,10", "2,5,8,11"}) EXPECT_THAT(trace, Not(HasSubstr(secret)));
}

}  // namespace
}  // namespace parlor::test
