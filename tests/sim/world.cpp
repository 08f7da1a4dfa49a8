#include "sim/world.h"

#include <algorithm>

#include "base/failure.h"
#include "session/token.h"
#include "sim/fleet.h"
#include "sim/games/digest.h"
#include "sim/games/stakes.h"
#include "sim/history.h"
#include "sim/playbook.h"
#include "sim/replica.h"
#include "sim/workload.h"
#include "store/tables/rooms.h"

namespace parlor::sim {
namespace {

constexpr Millis storm_ms = 15'000;
constexpr Millis patience_ms = 30'000;  // This is several times the longest stall, timeout and seat hold together.
constexpr Millis orphans_patience_ms = 210'000;  // The sweeper needs three rounds for a dead node's sessions.
constexpr int max_steps = 2'000'000;
constexpr int low_output_limit = 3000;

host::Settings choose_settings(Schedule& dice) {
  host::Settings settings;
  settings.link.timeout_ms = dice.one_of({1500, 3000});
  if (dice.percent(25)) settings.link.max_output_bytes = low_output_limit;
  settings.rooms.seat_hold_ms = dice.one_of({600, 2500, 6000});
  settings.rooms.restart_wait_ms = dice.one_of({300, 3000});
  settings.rooms.bots = {.delay_ms = dice.one_of({100, 800}), .cover_after_ms = 500};
  settings.rooms.ready_timeout_ms = dice.one_of({1000, 30'000});
  if (dice.percent(30)) settings.link.requests_per_second = 40;
  if (dice.percent(30)) {
    settings.limiter.work.link = {.cpu_ms = 3, .sent_bytes = 8 << 10, .stored_bytes = 1 << 10};
    settings.limiter.work.address = {.cpu_ms = 6, .sent_bytes = 16 << 10, .stored_bytes = 2 << 10};
  }
  settings.bots_after_ms = dice.one_of({300, 2000});
  settings.lease_ms = 1500;  // This is short, so that many faults outlast it.
  settings.hash_cost = {.memory_bytes = 8192, .passes = 1};
  return settings;
}

match::Catalog catalog() {
  match::Catalog games;
  for (const Playbook& playbook : playbooks()) games.emplace(playbook.rules->info().name, playbook.rules);
  return games;
}

/// Ticks cost far more than turns, so only some seeds have them.
std::vector<const Playbook*> choose_match_games(Schedule& dice) {
  std::vector games{&playbook_of("gomoku"), &playbook_of("tally")};
  if (dice.percent(30)) games.insert(games.end(), dice.one_of({2, 8}), &playbook_of("jungle"));
  if (dice.percent(30)) games.insert(games.end(), 4, &playbook_of(digest::games[dice.percent(30) ? 1 : 0]));
  for (const std::string_view game : stakes::games) {
    if (dice.percent(15)) games.insert(games.end(), dice.one_of({2, 8}), &playbook_of(game));
  }
  return games;
}

services::handlers::Directory handlers_of(const std::vector<std::unique_ptr<Workload>>& workloads) {
  Routes routes;
  for (const auto& workload : workloads) workload->add_routes(routes);
  services::handlers::Directory directory;
  directory.add(routes);
  return directory;
}

class World final : private Client::Observer, private Fleet::Observer {
 public:
  World(Schedule& schedule, const Trial& trial)
      : schedule_(schedule),
        disk_(schedule, trial.plant_early_replies),
        workloads_(make_workloads({schedule, disk_.contents(), games_, choose_match_games(schedule),
                                   settings_.link.max_output_bytes == low_output_limit, trial.plant_double_payout})),
        fleet_(schedule, disk_, *this, settings_, games_, handlers_, trial.nodes) {}

  void run() {
    fleet_.start();
    for (int left = schedule_.between(3, 7); left > 0; --left) {
      give_turns(clients_.emplace_back(
          static_cast<int>(clients_.size()), schedule_, [this] { return fleet_.connect(); }, as_observer()));
    }
    storm();
    calm();
    call_quietly();
    empty();
    history_.close();
    for (const auto& workload : workloads_) workload->audit();
  }

 private:
  struct Fault {
    std::string_view name;
    std::function<void(Client&)> strike;
  };

  Client::Observer& as_observer() { return *this; }

  /// A seed has only some kinds of fault. With all of them at once, the others would hide the effect of a rare one.
  std::vector<Fault> choose_faults() {
    const auto on_wire = [](auto strike) {
      return [strike](Client& c) {
        if (c.wire()) strike(*c.wire());
      };
    };
    const auto a_while = [this] { return schedule_.between(50, 4000); };
    const auto on_server = [this](auto strike) { return [this, strike](Client&) { fleet_.strike(strike); }; };
    std::vector<Fault> faults{
        {"links reset", on_wire([](Wire& wire) { wire.reset(); })},
        {"links gone silent", on_wire([](Wire& wire) { wire.stall(for_ever); })},
        {"stalls towards the server", on_wire([=](Wire& wire) { wire.up.stall(a_while()); })},
        {"stalls towards a client", on_wire([=](Wire& wire) { wire.down.stall(a_while()); })},
        {"reconnects", &Client::reconnect},
        {"reloads", &Client::reload},
        {"needless resends", &Client::resend},
        {"paused loops", on_server([=](Server& server) { server.pause_a_loop(a_while() / 4); })},
        {"database outages", [=, this](Client&) { disk_.go_away(a_while() / 4); }},
        {"slow commits", [=, this](Client&) { disk_.stall(a_while() / 4); }},
        {"kill signals", [this](Client&) { kill_at_step_ = steps_ + schedule_.between(1, 40); }},
        {"stop signals", on_server(&Server::stop)},
    };
    const std::vector<Fault> in_cluster{
        {"frozen nodes", on_server([=](Server& server) { server.freeze(a_while()); })},
        {"nodes cut from NATS", on_server([=](Server& server) { server.cut_from_bus(a_while()); })},
        {"nodes cut from the database", on_server([=](Server& server) { server.cut_from_database(a_while()); })},
        {"NATS outages", [=, this](Client&) { fleet_.broker().go_away(a_while() / 2); }},
    };
    if (fleet_.clustered()) std::ranges::copy(in_cluster, std::back_inserter(faults));
    std::erase_if(faults, [this](const Fault&) { return schedule_.percent(35); });
    return faults;
  }

  /// These faults have their own pace, so that they do not make the others rarer.
  void disturb_udp(int longest_lull) {
    if (!storming_) return;
    const Client& victim = schedule_.pick(clients_);
    if (victim.wire() && victim.uses_udp()) {
      UdpSocket& socket = victim.wire()->udp;
      const Millis duration = schedule_.between(50, 3000);
      const bool moves = schedule_.percent(40);
      const bool blocks_up = schedule_.percent(40);
      const bool blocks_down = schedule_.percent(40);
      schedule_.note("fault: client {}'s UDP moves: {}, is blocked up: {}, down: {}, for {} ms", victim.number(), moves,
                     blocks_up, blocks_down, duration);
      if (moves) socket.change_address();
      if (blocks_up) socket.block_up(duration);
      if (blocks_down) socket.block_down(duration);
      if (moves) schedule_.count("new UDP addresses");
      if (blocks_up || blocks_down) schedule_.count("times with UDP blocked");
    }
    schedule_.after(schedule_.between(1, longest_lull), [this, longest_lull] { disturb_udp(longest_lull); });
  }

  void storm() {
    disturb_udp(schedule_.one_of({600, 3000}));
    const std::vector<Fault> faults = choose_faults();
    const int longest_lull = schedule_.one_of({300, 1000, 3000});
    disk_.fail_percent(schedule_.one_of({0, 0, 2, 15}));
    if (fleet_.clustered()) fleet_.broker().fail_percent(schedule_.one_of({0, 2, 10}));
    while (schedule_.now() < storm_ms) {
      run_for(schedule_.between(1, longest_lull));
      if (faults.empty()) continue;
      const Fault& fault = schedule_.pick(faults);
      Client& victim = schedule_.pick(clients_);
      schedule_.count(fault.name);
      schedule_.note("fault: one of the {} (client {})", fault.name, victim.number());
      fault.strike(victim);
    }
    disk_.fail_percent(0);
    fleet_.broker().fail_percent(0);
    storming_ = false;
  }

  void calm() {
    schedule_.note("the storm is over");
    const Millis since = schedule_.now();
    run_for(settings_.link.timeout_ms);
    await([this, since]() -> std::string {
      if (!fleet_.all_serve()) return "a server is down";
      for (const Client& client : clients_) {
        const std::string lag = lag_of(client, since);
        if (!lag.empty()) return fmt::format("client {} {}", client.number(), lag);
        for (const auto& workload : workloads_) {
          const std::string owed = workload->owed_to(client, since);
          if (!owed.empty()) return fmt::format("client {} waits for {}", client.number(), owed);
        }
      }
      const auto stored = [this](const match::RoomState* state) {
        const auto replica = replica_.states().find(state->data().room);
        return state->ticking() || (replica != replica_.states().end() && replica->second.save() == state->save());
      };
      return std::ranges::all_of(fleet_.states(), stored) ? "" : "a room in memory differs from the one on the disk";
    });
  }

  /// Returns how the client differs from the disk, or an empty text. Once things are quiet, it must not differ.
  std::string lag_of(const Client& client, Millis since) const {
    if (!client.idle()) return "is offline, or waits for a reply";
    for (const auto& [id, state] : replica_.states()) {
      const match::Member* member = state.data().find(session::TokenHash::of(client.token()).id);
      if (!member) continue;
      if (!member->online) return "is shown as offline";
      return history_.is_current(client, state, member->seat, since) ? "" : "lacks the latest view of " + id;
    }
    return client.room() ? "takes itself to be in room " + *client.room() : "";
  }

  /// A client that is held to its rate sends calls and then nothing, not even a ping. They must all be answered.
  void call_quietly() {
    constexpr int rounds = 20;
    constexpr int calls_in_a_round = 12;
    constexpr Millis longest_wait_ms = 1400;  // This is below every timeout, since a new link would hide a lost call.
    if (settings_.link.requests_per_second > 100 || !schedule_.percent(50)) return;
    // Under the low limits on work, a client that has stored much is rightly held for longer.
    if (settings_.limiter.work.link.stored_bytes < net::WorkLimits().link.stored_bytes) return;
    Client& client = schedule_.pick(clients_);
    const auto answered_at = std::make_shared<Millis>();
    const auto note_answer = [this, answered_at](const Answer&) { *answered_at = schedule_.now(); };
    for (int round = 0; round < rounds && client.ready(); ++round) {
      *answered_at = schedule_.now();
      client.set_pinging(false);
      for (int call = 0; call < calls_in_a_round; ++call) client.call({"game.list", "{}", false, note_answer});
      for (; client.ready() && !client.idle(); run_for(7))
        require(schedule_.now() - *answered_at < longest_wait_ms, "quiet client {} gets no answer", client.number());
      client.set_pinging(true);
      schedule_.count("rounds of a quiet client");
    }
  }

  void empty() {
    schedule_.note("the clients quit");
    for (Client& client : clients_) client.quit();
    await(
        [this]() -> std::string {
          if (!fleet_.all_serve()) return "a server is down";
          const auto sleeps = [](const match::RoomState* state) {
            return state->info().is_world() && !state->ticking();
          };
          if (!std::ranges::all_of(fleet_.states(), sleeps)) return "a room is left";
          if (fleet_.sessions() > 0) return "a session is left";
          for (const auto& [id, state] : replica_.states()) {
            if (!sleeps(&state)) return "a room is left on the disk";
          }
          if (disk_.contents().number("SELECT 1 FROM parlor_outbox")) return "an announcement is left";
          if (disk_.contents().number("SELECT 1 FROM parlor_tasks")) return "a stay or a hook is left";
          if (!disk_.contents().number("SELECT 1 FROM parlor_sessions UNION SELECT 1 FROM parlor_stints")) return "";
          // A session whose deletion was refused comes back with the next start, and expires then.
          for (Server* server : fleet_.servers()) {
            if (server->backend().has_refused_writes()) server->stop();
          }
          return "a session is left on the disk";
        },
        (fleet_.clustered() ? orphans_patience_ms : patience_ms) +
            2 * room::host_hold_factor * settings_.rooms.seat_hold_ms);
  }

  /// Runs until `obstacle` returns an empty text.
  void await(const std::function<std::string()>& obstacle, Millis patience = patience_ms) {
    const Millis deadline = schedule_.now() + patience;
    for (std::string left = obstacle(); !left.empty(); left = obstacle()) {
      require(schedule_.now() < deadline, "long after the last fault, {}", left);
      run_for(137);
    }
  }

  void run_for(Millis duration) {
    const auto over = std::make_shared<bool>(false);
    schedule_.after(duration, [over] { *over = true; });
    while (!*over) {
      schedule_.step();
      require(++steps_ < max_steps, "the server is spinning");
      fleet_.review();
      if (steps_ == kill_at_step_) fleet_.kill_one();
    }
  }

  void give_turns(Client& client) {
    if (!storming_) return;
    for (const auto& workload : workloads_) {
      if (client.ready()) workload->act(client);
    }
    schedule_.after(schedule_.between(1, 200), [this, &client] { give_turns(client); });
  }

  void about_to_start() override { replica_.check_recovery(); }

  void killed(const Server& server) override {
    schedule_.count(server.backend().owes_answer_to_commit() ? "crashes between a commit and its answer"
                                                             : "other crashes");
    set_rooms_back();
  }

  /// No room is set back, so History checks that a stop loses nothing.
  void stopped(const Server& server) override {
    schedule_.count("clean stops");
    if (fleet_.clustered()) return;  // Other nodes are using the rooms already.
    for (const store::StoredRoom& room : store::load_rooms(disk_.contents())) {
      require(room.entries.empty() || server.backend().has_refused_writes(),
              "a clean stop left room {} with a journal to replay", room.snapshot.room);
    }
  }

  void set_rooms_back() {
    for (const auto& [id, state] : replica_.states()) history_.set_back(state);
  }

  void disk_may_have_changed() override {
    replica_.follow([this](const match::RoomState& state, const match::Input* cause) {
      if (cause && schedule_.traced())
        schedule_.note("disk: room {} takes {}", state.data().room, encode(*cause).node());
      history_.add(state, cause && std::holds_alternative<match::Tick>(cause->action));
      // A room that breaks drops the ticks that it has not stored.
      if (cause && std::holds_alternative<match::Close>(cause->action)) history_.set_back(state);
      for (const auto& workload : workloads_) workload->committed(state, cause);
    });
    for (const auto& workload : workloads_) workload->transaction_ended();
    if (schedule_.percent(3)) replica_.check_recovery();
  }

  void writes_refused() override { set_rooms_back(); }

  void heard(const Client& client, std::string_view topic, Node data) override {
    if (topic == "view" || topic == "patch" || topic == "tick") history_.check_view(client, topic == "tick");
    for (const auto& workload : workloads_) workload->heard(client, topic, data);
  }

  bool expects_game_errors() const override {
    return std::ranges::any_of(workloads_, &Workload::may_have_broken_a_game);
  }

  void lost_session(const Client& client, Millis silence) override {
    const auto evicted = [&](const auto& workload) { return workload->may_have_evicted(client); };
    require(silence >= settings_.rooms.seat_hold_ms || std::ranges::any_of(workloads_, evicted),
            "client {} lost its session within {} ms", client.number(), silence);
    schedule_.count("sessions lost");
  }

  Schedule& schedule_;
  const match::Catalog games_ = catalog();
  const host::Settings settings_ = choose_settings(schedule_);
  Disk disk_;
  Replica replica_{disk_.contents(), games_};
  History history_{schedule_};
  std::vector<std::unique_ptr<Workload>> workloads_;
  const services::handlers::Directory handlers_ = handlers_of(workloads_);
  std::deque<Client> clients_;
  Fleet fleet_;
  bool storming_ = true;
  int steps_ = 0;
  int kill_at_step_ = 0;
};

std::optional<std::string> failure_in(Schedule& schedule, const Trial& trial) {
  return failure_of([&] { World(schedule, trial).run(); });
}

}  // namespace

Report simulate(const Trial& trial) {
  Schedule schedule(trial.seed, false);
  const std::optional<std::string> failure = failure_in(schedule, trial);
  if (!failure) return {"", schedule.digest(), schedule.counts()};

  Schedule traced(trial.seed, true);  // Tracing is slow, so only a second run has it.
  std::string text =
      failure_in(traced, trial) == failure ? "" : "A second run went otherwise, so this trace may mislead.\n";
  const std::span trace(traced.trace());
  for (const std::string& line : trace.last(std::min(trial.trace_lines, trace.size())))
    text += fmt::format("{:.300}\n", line);
  return {text + fmt::format("seed {} fails at {} ms: {}", trial.seed, schedule.now(), *failure), schedule.digest(),
          schedule.counts()};
}

}  // namespace parlor::sim
