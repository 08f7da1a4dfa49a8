// Clients find matches through the queue and join-or-create, seat and kick bots, and hand their seats to bots.
#include "replication/view.h"
#include "sim/playbook.h"
#include "sim/workload.h"

namespace parlor::sim {
namespace {

class Lobby final : public Workload {
 public:
  explicit Lobby(const Scene& scene) : dice_(scene.schedule), eagerness_(dice_.one_of({0, 15, 60})) {
    // There are few kinds, so that clients meet.
    for (Kind& kind : kinds_) {
      const Playbook& playbook = *dice_.pick(scene.match_games);
      kind = {room_request_for(playbook, dice_), &playbook};
      // A seat is backfilled only if several clients queue within one match.
      if (playbook.rules->info().takes_late_joins() && dice_.percent(60)) eagerness_ = 90;
    }
  }

  void act(Client& client) override {
    if (!client.player() || !client.idle() || !dice_.percent(eagerness_)) return;
    if (!client.room()) return seek(client);
    if (client.view()) manage(client, client.shown());
  }

  void heard(const Client& client, std::string_view topic, Node /*data*/) override {
    Ticket* ticket = known_ticket(client);
    if (!ticket || (topic != "view" && topic != "unqueued")) return;
    require(ticket->open || topic == "view", "client {}'s ticket has ended twice", client.number());
    if (std::exchange(ticket->open, false)) dice_.count(topic == "view" ? "tickets matched" : "tickets unqueued");
  }

  void committed(const match::RoomState& state, const match::Input* /*cause*/) override {
    const match::RoomData& data = state.data();
    if (!data.match_id) return;
    Turns& turns = turns_[*data.match_id];
    require(data.time >= turns.time, "time runs backwards in room {}", data.room);
    turns.time = data.time;
    turns.chairs.resize(data.chairs.size());
    turns.server_to_move = false;
    for (std::size_t seat = 0; seat < data.chairs.size(); ++seat) {
      const match::SeatState& seat_state = data.chairs[seat];
      const match::SeatState before = std::exchange(turns.chairs[seat], seat_state);
      if (seat_state.overruled > before.overruled) check_overruling(data, before);
      if (seat_state.awaited_since != before.awaited_since) turns.changed_at = dice_.now();
      if (seat_state.awaited_since && (seat_state.bot || seat_state.autoplay || data.policy.turn_ms > 0))
        turns.server_to_move = true;
    }
  }

  std::string owed_to(const Client& client, Millis since) override {
    if (const Ticket* ticket = known_ticket(client); ticket && ticket->open && ticket->bots) return "a match with bots";
    if (!client.view()) return "";
    const std::optional<std::string>& match = client.shown().match_id;
    const bool stuck = match && turns_.at(*match).server_to_move && turns_.at(*match).changed_at < since;
    return stuck ? "the move of a bot or a clock" : "";
  }

 private:
  struct Kind {
    std::string wanted;
    const Playbook* playbook = nullptr;
  };
  struct Ticket {
    int link = 0;
    bool open = false;
    bool bots = false;
  };
  struct Turns {
    Millis time = 0;  // This is the room's time.
    std::vector<match::SeatState> chairs;
    Millis changed_at = 0;
    bool server_to_move = false;
  };

  /// A client that has changed links cannot know what became of its ticket.
  Ticket* known_ticket(const Client& client) {
    const auto found = tickets_.find(client.number());
    return found != tickets_.end() && found->second.link == client.links() ? &found->second : nullptr;
  }

  void seek(Client& client) {
    if (const Ticket* ticket = known_ticket(client); ticket && ticket->open && dice_.percent(85)) return;
    const Kind& kind = dice_.pick(kinds_);
    const std::string wanted = kind.wanted + R"(,"args":)" + kind.playbook->entry_args(dice_);
    if (dice_.percent(20)) return client.call({"room.join_or_create", "{" + wanted + "}"});
    if (dice_.percent(30)) return leave_queue(client);
    const bool bots = kind.playbook->with_bots && dice_.percent(60);
    const auto then = [this, &client, bots, link = client.links()](const Answer& answer) {
      if (answer.done()) tickets_[client.number()] = {link, true, bots};
    };
    client.call({"queue.join", fmt::format(R"({{{},"bots":{}}})", wanted, bots), false, then});
  }

  void leave_queue(Client& client) {
    client.call({"queue.leave", "{}", false, [this, &client](const Answer& answer) {
                   const Ticket* ticket = known_ticket(client);
                   require(!answer.done() || !ticket || !ticket->open, "client {} left the queue, and has a ticket",
                           client.number());
                 }});
  }

  void manage(Client& client, const replication::RoomView& view) {
    if (!playbook_of(view.game).with_bots || !dice_.percent(25)) return;
    if (view.phase == match::Phase::playing) {
      if (dice_.percent(30)) client.call({"room.autoplay", fmt::format(R"({{"on":{}}})", dice_.percent(60))});
      return;
    }
    const std::optional<replication::SeatView>& seat = dice_.pick(view.seats);
    if (!seat) return add_bot(client);
    if (dice_.percent(15)) client.call({"room.kick", fmt::format(R"({{"player":"{}"}})", seat->player)});
  }

  void add_bot(Client& client) {
    client.call({.route = "room.add_bot", .then = [this](const Answer& answer) {
                   if (answer.done()) dice_.count("bots seated");
                 }});
  }

  void check_overruling(const match::RoomData& data, const match::SeatState& before) {
    if (before.bot || before.autoplay || before.dropped_at) return dice_.count("moves made for a person");
    const std::optional<Millis> deadline = data.deadline_of(before);
    require(deadline && *deadline <= data.time, "room {} has moved for a player who had time left", data.room);
    dice_.count("clocks run out");
  }

  Schedule& dice_;
  int eagerness_;
  std::array<Kind, 2> kinds_;
  std::map<int, Ticket> tickets_;       // This has each client's latest ticket.
  std::map<std::string, Turns> turns_;  // The key is the match's id.
};

}  // namespace

std::unique_ptr<Workload> lobby_workload(const Scene& scene) { return std::make_unique<Lobby>(scene); }

}  // namespace parlor::sim
