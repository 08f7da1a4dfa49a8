// A player always learns how a match ended.
#include "support/turn_games.h"

namespace parlor::test {
namespace {

class Results : public WithTurnGames<EachEngine> {
 protected:
  static std::string token_for(Client& client) {
    return fmt::format(R"({{"token":"{}"}})", text_of(client.call("auth.remember").at("token")));
  }

  Client& signed_in_with(const std::string& token) {
    Client& client = connect();
    client.hello();
    client.call("auth.token", token);
    return client;
  }

  std::int64_t untold(Client& client) {
    client.call("player.profile");  // This waits for the outbox.
    return *database.connect()->number("SELECT COUNT(*) FROM parlor_missed_results WHERE player = ?",
                                       {player_of(client)});
  }

  /// The rival wins and leaves, and a stranger sits down, so the view no longer shows the match.
  void end_and_move_on(Client& rival) {
    rival.call("room.act", finish("[1]"));
    rival.call("room.leave");
    player();
  }
};
PARLOR_ON_EACH_ENGINE(Results);

TEST_P(Results, AResumeTellsWhatTheViewNoLongerShowsAfterARestartToo) {
  auto [away, rival] = pair_at(R"("game":"turns")");
  const Json match = away.view().at("match_id");
  away.socket().close();
  rival.await("/seats/0/online", "false");
  end_and_move_on(rival);
  crash();
  Client& back = resumed(away);
  const Json expected{{"room", "r"},
                      {"game", "turns"},
                      {"match_id", match},
                      {"seat", 0},
                      {"result", json(R"({"winners":[1],"reason":"as asked","scores":[]})")},
                      {"rated", false}};
  EXPECT_EQ(back.push("result"), expected);
  back.await("/phase", R"("waiting")");
}

TEST_P(Results, SoDoesALoginThoughTheServerNeverNoticedTheDeadLink) {
  auto [away, rival] = pair_at(R"("game":"turns")");
  const std::string token = token_for(away);
  end_and_move_on(rival);
  EXPECT_EQ(signed_in_with(token).push("result").at("result").at("winners"), json("[1]"));
}

TEST_P(Results, APlayerWhoseSeatExpiredIsToldAtTheNextLoginAndOnlyThen) {
  settings.rooms.seat_hold_ms = 0;
  auto [away, rival] = pair_at(R"("game":"turns")");
  const std::string token = token_for(away);
  away.socket().close();
  rival.await("/phase", R"("over")");
  stop();
  Client& back = signed_in_with(token);
  EXPECT_EQ(back.push("result").at("result").at("reason"), "forfeit");
  eventually([&] { return untold(back) == 0; });
}

TEST_P(Results, OneForWhomABotFinishesIsToldAtOnceIfOnline) {
  auto [leaver, rival] = pair_at(R"("game":"covered")");
  leaver.call("room.leave");
  rival.call("room.act", finish("[0]"));
  EXPECT_EQ(leaver.push("result").at("result").at("winners"), json("[0]"));
  eventually([&] { return untold(leaver) == 0; });
}

TEST_P(Results, AndOtherwiseAtTheNextLogin) {
  auto [leaver, rival] = pair_at(R"("game":"covered")");
  const std::string token = token_for(leaver);
  leaver.call("room.leave");
  leaver.socket().close();
  crash();
  Client& stayer = resumed(rival);
  stayer.call("room.act", finish("[0]"));
  EXPECT_EQ(signed_in_with(token).push("result").at("result").at("winners"), json("[0]"));
}

TEST_P(Results, WhoeverEndsAMatchByLeavingIsToldAtOnceAndNothingIsKept) {
  auto [leaver, rival] = pair_at(R"("game":"turns")");
  leaver.call("room.leave");
  EXPECT_EQ(leaver.push("result").at("result").at("reason"), "forfeit");
  rival.call("room.leave");
  EXPECT_EQ(untold(leaver) + untold(rival), 0);
}

}  // namespace
}  // namespace parlor::test
