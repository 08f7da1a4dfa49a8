// At the tables of games/stakes.h, clients choose seats and buy-ins, lock rooms, start matches, and seat bots during
// play. The other workloads play these games too, and coin_workload.cpp keeps the books.
#include "sim/games/stakes.h"
#include "sim/workload.h"

namespace parlor::sim {
namespace {

class Tables final : public Workload {
 public:
  explicit Tables(const Scene& scene) : dice_(scene.schedule), games_(scene.match_games) {
    std::erase_if(games_, [](const Playbook* game) { return !stakes::is_one_of_games(game->rules->info().name); });
  }

  void act(Client& client) override {
    if (games_.empty() || !client.player() || !client.idle() || !dice_.percent(eagerness_)) return;
    if (!client.room()) return enter(client);
    if (client.view() && stakes::is_one_of_games(client.shown().game)) manage(client, client.shown());
  }

  void committed(const match::RoomState& state, const match::Input* cause) override {
    if (!stakes::is_one_of_games(state.info().name)) return;
    const match::RoomData& data = state.data();
    const bool is_fragile = decode<stakes::Options>(data.options.node()).breaks_after > 0;
    has_seen_fragile_room_ = has_seen_fragile_room_ || is_fragile;
    rooms_[data.room] = data.seats;
    if (data.closed) rooms_.erase(data.room);
    if (!cause) return;

    const auto* close = std::get_if<match::Close>(&cause->action);
    require(!close || close->reason != "game_error" || is_fragile, "a game has thrown in room {}", data.room);
    const auto* join = std::get_if<match::Join>(&cause->action);
    if (join && join->stay && data.phase == match::Phase::playing)
      dice_.count(join->queued ? "seats backfilled" : "late joins");
  }

  bool may_have_broken_a_game() const override { return has_seen_fragile_room_; }

 private:
  std::string choose_entry(int seats) {
    const std::string seat = dice_.percent(40) ? std::to_string(dice_.between(0, seats - 1)) : "null";
    return fmt::format(R"("seat":{},"args":{})", seat, stakes::choose_buy_in(dice_));
  }

  void enter(Client& client) {
    const auto then = [this](const Answer& answer) {
      if (answer.error == "too_poor") dice_.count("buy-ins refused");
    };
    if (rooms_.empty() || dice_.percent(10)) {
      const std::string wanted = room_request_for(*dice_.pick(games_), dice_);
      const std::string_view password = dice_.percent(20) ? R"("sesame")" : "null";
      const std::string entry = choose_entry(2);
      return client.call(
          {"room.create", fmt::format(R"({{{},"password":{},{}}})", wanted, password, entry), true, then});
    }
    const auto& [room, seats] = dice_.pick(rooms_);
    client.call(
        {"room.join", fmt::format(R"({{"room":"{}","password":"sesame",{}}})", room, choose_entry(seats)), true, then});
  }

  void manage(Client& client, const replication::RoomView& view) {
    const auto count = [this](std::string_view event) {
      return [this, event](const Answer& answer) {
        if (answer.done()) dice_.count(event);
      };
    };
    const std::optional<replication::SeatView>& other = dice_.pick(view.seats);
    if (dice_.percent(6)) return client.call({"room.leave"});
    if (view.seat && std::ranges::count(view.sitting_out, *view.seat) > 0 && dice_.percent(30))
      return client.call({"room.ready", "{}", true, count("players who sat out and then joined")});
    if (!other && dice_.percent(15))
      return client.call({"room.add_bot", "{" + choose_entry(static_cast<int>(view.seats.size())) + "}"});
    if (other && dice_.percent(view.phase == match::Phase::playing ? 5 : 40))
      return client.call({"room.kick", fmt::format(R"({{"player":"{}"}})", other->player)});
    if (view.phase != match::Phase::playing && dice_.percent(50))
      client.call({"room.start", "{}", true, count("matches started by the owner")});
  }

  Schedule& dice_;
  std::vector<const Playbook*> games_;
  int eagerness_ = dice_.one_of({10, 40, 80});
  std::map<std::string, int> rooms_;  // This has the number of seats of each open table.
  bool has_seen_fragile_room_ = false;
};

}  // namespace

std::unique_ptr<Workload> table_workload(const Scene& scene) { return std::make_unique<Tables>(scene); }

}  // namespace parlor::sim
