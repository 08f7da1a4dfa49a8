// Rows that have the right checksum and any contents. The server starts on them, and then clients resume and play.
#include "base/failure.h"
#include "base/inspect.h"
#include "base/patch.h"
#include "fuzz/targets.h"
#include "fuzz/targets/conversation.h"
#include "store/sealed.h"
#include "store/tables/rooms.h"
#include "store/tables/sessions.h"

namespace parlor::fuzz {
namespace {

/// A game in C++ may trust what it has saved itself. So its state is only decoded, and the room plays on from the
/// opening, with the seats that it has there. Throws BadValue.
Data with_sound_match(const Data& snapshot, const std::shared_ptr<const Rules>& rules) {
  failure_of([&] { rules->restore(sim::field(sim::field(snapshot.node(), "table"), "match"), Reals::finite)->save(); });
  if (rules->info().is_world()) throw BadValue("a world's state has to fit its members");
  if (rules->info().name == "noughts" || rules->info().name == "relay") return snapshot;
  match::RoomState opening({rules, from_json("{}").node()}, "opening", Random::from_number(0));
  opening.apply({.action = match::SeatGroup{.players = {}, .bots = opening.data().seats}});
  const Data patch = from_json(fmt::format(R"({{"table":{{"match":[{}],"table":{{"seats":[{}]}}}}}})",
                                           opening.save_match().node(), opening.data().seats));
  return apply_patch(snapshot.node(), patch.node());
}

class Rows {
 public:
  explicit Rows(store::Sql& sql) : sql_(sql) {}

  /// Returns false if the step is not a row. The sessions' tokens are "a" to "d".
  bool take(const Step& step) {
    if (step.verb == "entry") {
      store::append(sql_, {journal_, ++seq_, store::seal(Data(packed(step.payload)))});
    } else if (step.verb == "session") {
      const auto id = static_cast<std::int64_t>(session::TokenHash::of(std::string(1, "abcd"[step.who])).id);
      session_ = {id, std::nullopt, Data(packed(step.payload))};
      store::put_session(sql_, session_, Data());
    } else if (step.verb == "outcome") {
      store::put_session(sql_, session_, Data(packed(step.payload)));
    } else if (const auto game = games().find(step.verb); game != games().end()) {
      failure_of([&] { put_room(game->second, Data(packed(step.payload)), step.who); });
    } else {
      return false;
    }
    return true;
  }

 private:
  /// With a `who` of 1, the room is from another version of the rules. From 2 on, it keeps the rules hash that it
  /// names.
  void put_room(const std::shared_ptr<const Rules>& rules, Data snapshot, std::size_t who) {
    if (const std::optional<Flaw> flaw = inspect(snapshot.encoded()); !flaw || flaw->readable) {
      snapshot = with_sound_match(snapshot, rules);
      // A snapshot has the room's state under "table", and its rules hash under "edition".
      const Data current_hash = from_json(fmt::format(R"({{"table":{{"edition":["{}"]}}}})", rules->hash()));
      if (who < 2) snapshot = apply_patch(snapshot.node(), current_hash.node());
    }
    seq_ = 0;
    ++journal_;
    store::put_snapshot(sql_,
                        {std::to_string(journal_), std::string(rules->info().name),
                         rules->info().rules_version + (who == 1 ? 1 : 0), journal_, seq_, store::seal(snapshot)});
  }

  store::Sql& sql_;
  std::int64_t journal_ = 0;
  std::int64_t seq_ = 0;
  store::Receipt session_;
};

}  // namespace

void fuzz_stored(const Script& script) {
  sim::Backend::Observer nobody;
  Machine machine(script, nobody);
  Rows rows(machine.disk.contents());
  std::vector<Step> talk;
  for (const Step& step : script.steps) {
    if (!rows.take(step)) talk.push_back(step);
  }
  machine.start();
  // The output is not checked, because a game may rightly fail here.
  const Frontend frontend{tcp_frontend().make_protocol, tcp_frontend().frame, [](std::string_view) {}};
  Conversation conversation(machine, {frontend, frontend, frontend, frontend});
  for (const Step& step : talk) conversation.take(step);
  conversation.hang_up();
  conversation.check_output();
  machine.await([&] { return machine.server().sessions() > 0 ? "a session is left" : ""; });
  machine.server().stop();
  machine.await([&] { return machine.server().stopped() ? "" : "the server has not stopped"; });
}

}  // namespace parlor::fuzz
