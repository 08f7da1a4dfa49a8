// Well-formed calls in any order, from the simulation's clients, and with its checks of what they are told and shown.
#include <boost/algorithm/string/replace.hpp>

#include "fuzz/machine.h"
#include "fuzz/targets.h"
#include "session/token.h"
#include "sim/cashier.h"
#include "sim/games/stakes.h"
#include "sim/history.h"
#include "sim/playbook.h"
#include "sim/replica.h"

namespace parlor::fuzz {
namespace {

struct Form {
  std::string_view name;
  std::string_view args = "{}";
};

// Each <one|other> takes a byte of the payload. The next byte picks the client that $player and $room refer to.
// expand() has the choices of $entry, $seat and $args. A name without a dot is no route.
constexpr auto forms = std::to_array<Form>({
    {"auth.guest", R"({<|"name":"Ann">})"},
    {"auth.register", R"({"name":"<ann|bob|ANN>","password":"password<1|2>"})"},
    {"auth.login", R"({"name":"<ann|bob>","password":"password<1|2>"})"},
    {"auth.token", R"({"token":"$token"})"},
    {"auth.remember"},
    {"auth.logout", R"({"everywhere":<false|true>})"},
    {"auth.change_password", R"({"password":"password<1|2>","new_password":"password<2|1>"})"},
    {"auth.delete", R"({"password":"password<1|2>"})"},
    {"room.create", R"({$game,"room":<"a"|"b"|null>,"turn_ms":<0|400>,"listed":<true|false>,$entry,)"
                    R"("properties":<null|{"map":"a"}|{"map":1.5,"open":true}|{"map":[]}|7>})"},
    {"room.join_or_create", R"({$game,"turn_ms":<0|400>,$args,"properties":<null|{"map":"a"}|{"":1}>})"},
    {"room.join", R"({"room":"<a|b|$room>","watch":<false|true>,$entry})"},
    {"room.list", R"({"limit":<50|1>,"after":<null|"a">,"properties":<null|{"map":"a"}|{"map":{}}|7>,)"
                  R"("options":<null|{"seats":2}|[]>})"},
    {"room.ready", R"({"ready":<true|false>})"},
    {"room.start"},
    {"room.view"},
    {"room.leave"},
    {"room.kick", R"({"player":"<$player|bot:0|bot:1|bot:2>"})"},
    {"room.autoplay", R"({"on":<true|false>})"},
    {"room.add_bot", R"({$seat,$args})"},
    {"room.frames", R"({"from":<1|null|0|5|9000>})"},
    {"room.snapshot", R"({"frame":<null|4|-1>,"offset":<null|1|9000>})"},
    {"room.put_snapshot", R"({"frame":<4|40>,"size":<1|2|0>,"offset":<0|1>,"data":{"$bin":"AA=="}})"},
    {"room.report", R"({"frame":<1|0|9000>,"result":{"winners":<[0]|[1]|[]|[9]>,"reason":"<won|disputed>"}})"},
    {"match.frames", R"({"match":"$match","from":<1|3|0>})"},
    {"room.mute", R"({"muted":<true|false>,"player":"$player"})"},
    {"room.chat", R"({"text":"hello"})"},
    {"room.act", R"({"do":<"resign"|"pass"|"call"|"bid","points":3|"attack","damage":20|"cast","skill":"quake"|)"
                 R"("buy","item":"sword","count":1|"sell","item":"sword","count":1|"equip","item":"sword"|)"
                 R"("walk","to":[900,150]>})"},
    {"queue.join", R"({$game,"bots":<false|true>,$args})"},
    {"queue.leave"},
    {"leaderboard.top", R"({"game":"gomoku"})"},
    {"leaderboard.around", R"({"game":"gomoku"})"},
    {"player.profile", R"({"player":<null|"$player">})"},
    {"player.history", R"({"after":<null|"$match">})"},
    {"match.replay", R"({"match":"$match","from":<0|3>})"},
    {"save.list"},
    {"save.get", R"({"slot":"<a|b>"})"},
    {"save.put", R"({"slot":"<a|b>","version":<null|0|1>,"data":[1]})"},
    {"save.delete", R"({"slot":"<a|b>","version":<null|0|1>})"},
    {"wallet.get"},
    {"wallet.ledger", R"({"after":<null|2|-1>,"limit":<null|1|0|101>})"},
    {"character.list", R"({"game":"arpg"})"},
    {"character.create", R"({"game":"arpg","name":"<ann|bob|cy|di>"})"},
    {"character.delete", R"({"game":"arpg","name":"<ann|bob|cy|di>"})"},
    {"world.enter", R"({"game":"arpg","character":"<ann|bob|cy|di>","room":<null|"$room"|"a">})"},
    {"game.describe", R"({"game":"<gomoku|noughts|stakes>"})"},
    {"echo.back"},
    {"move"},
    {"play"},
    {"wait"},
    {"reconnect"},
    {"reload"},
    {"resend"},
    {"reset"},
    {"stall"},
    {"slow_disk"},
    {"kill"},
    {"stop"},
});

constexpr std::array kinds_of_room{
    R"("game":"gomoku")",
    R"("game":"doudizhu")",
    R"("game":"jungle")",
    R"("game":"relay","options":{"seats":2})",
    R"("game":"noughts")",
    R"("game":"gomoku","options":{"rule":"renju"})",
    R"("game":"doudizhu","options":{"bidding":"rob"})",
    R"("game":"jungle","options":{"reported":true})",
    R"("game":"arpg")",
    R"("game":"stakes")",
    R"("game":"covered_stakes")",
    R"("game":"ticking_stakes","options":{"seats":4})",
    R"("game":"lockstep","options":{"checksum_interval":4,"watch_delay_ms":200})",
};

/// Spells out the arguments that several ways to a seat share.
std::string expand(std::string form) {
  boost::replace_all(form, "$entry", R"($seat,$args,"password":<null|"one"|"two"|"">)");
  boost::replace_all(form, "$seat", R"("seat":<null|0|1|2|-1|256>)");
  boost::replace_all(form, "$args", R"("args":<null|{"chips":30}|{"chips":500}|{"chips":-1}|{"chips":0.5}|[]>)");
  return form;
}

class Calls final : private sim::Client::Observer, private sim::Backend::Observer {
 public:
  explicit Calls(const Script& script) : machine_(script, *this) {
    open_tables();
    machine_.start();
    for (int number = 0; number < static_cast<int>(Script::clients); ++number)
      clients_.emplace_back(
          number, machine_.schedule, [this] { return machine_.network.connect(); },
          static_cast<sim::Client::Observer&>(*this));
  }

  void take(const Step& step) {
    if (machine_.tired()) return;
    sim::Client& client = clients_[step.who];
    const Form& form = step.pick(forms);
    if (form.name.find('.') == std::string_view::npos) {
      happen(form.name, client, step.payload);
    } else {
      machine_.await([&] { return client.ready() ? "" : "a client cannot connect"; });
      call(client, form.name, fill_in(expand(std::string(form.args)), step.payload));
    }
    if (!step.hurried) await_answers(client);
  }

  void finish() {
    for (sim::Client& client : clients_) await_answers(client);
    replica_.check_recovery();
    for (sim::Client& client : clients_) client.quit();
    machine_.expect_to_empty();
    machine_.await(
        [this] { return machine_.disk.contents().number("SELECT 1 FROM parlor_tasks") ? "a hook is owed" : ""; });
    require(!machine_.disk.contents().number("SELECT 1 FROM stays WHERE exits <> 1"), "a stay has not ended once");
    history_.close();
  }

 private:
  /// Only this target has the games with a buy-in, because the others could find the option that makes them throw.
  void open_tables() {
    for (const std::string_view game : sim::stakes::games) machine_.catalog.emplace(game, sim::playbook_of(game).rules);
    Routes hooks;
    sim::cashier::add_hooks(hooks, [](const std::string&) { return false; });
    machine_.handlers.add(hooks);
    sim::cashier::fund_house(machine_.disk.contents());
  }

  std::string fill_in(std::string_view form, std::string_view choices) const {
    std::string args;
    if (form.starts_with("{$game")) {
      args = take_until(form, "$game");
      args += kinds_of_room[take_choice(choices, kinds_of_room.size())];
    }
    args += take_until(form, "<");
    while (!form.empty()) {
      std::string_view options = take_until(form, ">");
      for (std::size_t skip = take_choice(choices, 1 + std::ranges::count(options, '|')); skip > 0; --skip)
        take_until(options, "|");
      args += take_until(options, "|");
      args += take_until(form, "<");
    }
    const sim::Client& other = clients_[take_choice(choices, clients_.size())];
    boost::replace_all(args, "$player", other.player().value_or(""));
    boost::replace_all(args, "$room", other.room().value_or(""));
    boost::replace_all(args, "$token", token_);
    boost::replace_all(args, "$match", match_);
    return args;
  }

  void call(sim::Client& client, std::string_view route, std::string args) {
    if (route.starts_with("auth.") && route != "auth.guest") may_evict_ = true;
    client.call({std::string(route), std::move(args), false, [this, route](const sim::Answer& answer) {
                   require(answer.error != "unavailable" || stopping_, "{} has made the database fail", route);
                   if (answer.done() && route == "auth.remember")
                     token_ = sim::field(answer.result.node(), "token").text();
                 }});
  }

  void await_answers(const sim::Client& client) {
    machine_.await([&] { return client.idle() ? "" : "a call has no answer"; });
  }

  void happen(std::string_view what, sim::Client& client, std::string_view payload) {
    if (what == "move") move(client);
    if (what == "play") play(take_choice(payload, 64));
    if (what == "wait") machine_.wait(payload);
    if (what == "reconnect") client.reconnect();
    if (what == "reload") client.reload();
    if (what == "resend") client.resend();
    if (what == "reset" && client.wire()) client.wire()->reset();
    if (what == "stall" && client.wire()) client.wire()->stall(200 << take_choice(payload, 7));
    if (what == "slow_disk") machine_.disk.stall(50 << take_choice(payload, 6));
    if (what == "kill" || what == "stop") {
      machine_.run_for(static_cast<Millis>(take_choice(payload, 32)));
      restart(what == "stop");
    }
  }

  /// Sends whatever the client's room takes: a legal command, a control or a signal.
  void move(sim::Client& client) {
    if (!client.idle() || !client.view() || !client.shown().seat || client.shown().phase != match::Phase::playing)
      return;
    const replication::RoomView& view = client.shown();
    if (view.game == "relay") return client.notify("room.send", "1");
    if (view.game == "lockstep") return client.notify_repeated("room.input", "1");
    if (view.tick_rate > 0) {
      const Data control = sim::playbook_of(view.game).control(machine_.schedule, view);
      return client.notify_repeated("room.control", fmt::format("[{},{},{}]", ++controls_, view.tick, control.node()));
    }
    const auto stored = replica_.states().find(view.room);
    if (stored == replica_.states().end()) return;
    const match::RoomState& state = stored->second;
    const match::Member* member = state.data().find(session::TokenHash::of(client.token()).id);
    if (!member || !member->seat || !state.rules()->has_turns() || !state.data().chairs[*member->seat].awaited_since)
      return;
    BotTurn turn{.seat = *member->seat, .random = machine_.schedule.random().fork()};
    call(client, "room.act", to_json(state.rules()->think(state.view(member->seat).node(), turn).node()));
  }

  void play(std::size_t rounds) {
    for (; rounds > 0 && !machine_.tired(); --rounds) {
      for (sim::Client& client : clients_) move(client);
      machine_.run_for(60);
    }
  }

  void restart(bool cleanly) {
    stopping_ = cleanly;
    if (cleanly) {
      machine_.server().stop();
      machine_.await([this] { return machine_.server().stopped() ? "" : "the server has not stopped"; });
    }
    machine_.kill();
    for (const auto& [id, state] : replica_.states()) history_.set_back(state);
    replica_.check_recovery();
    machine_.start();
    stopping_ = false;
  }

  void disk_may_have_changed() override {
    replica_.follow([this](const match::RoomState& state, const match::Input* cause) {
      history_.add(state, cause && std::holds_alternative<match::Tick>(cause->action));
      match_ = state.data().match_id.value_or(match_);
    });
  }

  void writes_refused() override { require(false, "a commit failed, which harms everyone who is in it"); }

  void heard(const sim::Client& client, std::string_view topic, Node /*data*/) override {
    if (topic == "view" || topic == "patch" || topic == "tick") history_.check_view(client, topic == "tick");
  }

  void lost_session(const sim::Client& client, Millis silence) override {
    require(silence >= machine_.settings.rooms.seat_hold_ms || may_evict_, "client {} lost its session within {} ms",
            client.number(), silence);
  }

  Machine machine_;
  sim::Replica replica_{machine_.disk.contents(), machine_.catalog};
  sim::History history_{machine_.schedule};
  std::deque<sim::Client> clients_;
  std::string token_;  // This is the last token that was issued.
  std::string match_;  // This is the last match that began.
  int controls_ = 0;
  bool may_evict_ = false;
  bool stopping_ = false;
};

}  // namespace

void fuzz_calls(const Script& script) {
  Calls calls(script);
  for (const Step& step : script.steps) calls.take(step);
  calls.finish();
}

}  // namespace parlor::fuzz
