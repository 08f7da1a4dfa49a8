// In games with ticks, clients send controls in bursts, and commands between them. Each command carries a number, which
// the game ignores and the journal keeps.
#include "replication/view.h"
#include "sim/playbook.h"
#include "sim/workload.h"

namespace parlor::sim {
namespace {

class Ticks final : public Workload {
 public:
  explicit Ticks(const Scene& scene)
      : dice_(scene.schedule), views_may_lag_(scene.views_may_lag), command_percent_(dice_.one_of({5, 40})) {}

  void act(Client& client) override {
    if (!client.view()) return;
    const replication::RoomView& view = client.shown();
    if (view.tick_rate == 0 || !view.seat || view.phase != match::Phase::playing) return;
    const Playbook& playbook = playbook_of(view.game);
    if (!playbook.control) return;
    std::vector<Data>& sent = pilots_[client.number()].controls;
    for (int burst = dice_.percent(3) ? 15 : dice_.between(0, 4); burst > 0; --burst) {
      sent.push_back(playbook.control(dice_, view));
      client.notify_repeated("room.control", fmt::format("[{},{},{}]", sent.size(), view.tick - dice_.between(-2, 15),
                                                         sent.back().node()));
    }
    if (dice_.percent(client.idle() ? command_percent_ : command_percent_ / 4)) command(client, playbook);
  }

  void heard(const Client& client, std::string_view topic, Node data) override {
    const replication::RoomView& view = client.shown();
    if (topic == "event") return check_order(client, data);
    if (topic != "tick" || !view.seat) return;
    Pilot& pilot = pilots_[client.number()];
    const std::int64_t ack = item(data, 2).integer();
    if (std::exchange(pilot.ack, ack) == ack || ack == 0) return;
    require(std::exchange(pilot.highest_ack, ack) < ack && ack <= std::ssize(pilot.controls),
            "client {}'s control {} is applied out of order", client.number(), ack);
    require(playbook_of(view.game).obeys(view.view.node(), *view.seat, pilot.controls[ack - 1].node()),
            "client {}'s control {} is acknowledged, and another was applied", client.number(), ack);
    dice_.count("controls acknowledged");
  }

  void committed(const match::RoomState& state, const match::Input* cause) override {
    const auto* act = cause ? std::get_if<match::Act>(&cause->action) : nullptr;
    if (!act || state.info().tick_rate == 0) return;
    const std::int64_t number = field(act->command.node(), "number").integer();
    Command& command = commands_.at(number);
    require(!command.refused, "command {} was refused, and then applied", number);
    require(!std::exchange(command.applied, true), "command {} was applied twice", number);
    require(std::exchange(last_applied_[cause->member], number) < number,
            "command {} was applied after one that was sent later", number);
  }

 private:
  struct Pilot {
    std::vector<Data> controls;  // They are in the order of their SEQ, which starts at 1.
    std::int64_t ack = 0;
    std::int64_t highest_ack = 0;
  };
  struct Command {
    bool applied = false;
    bool refused = false;
  };

  /// A client without a view is being sent what it missed on its last link.
  void check_order(const Client& client, Node event) {
    if (!client.view() || views_may_lag_ || field(event, "name").text() != Beat::name) return;
    const std::int64_t tick = decode<Beat>(field(event, "data")).tick;
    require(client.shown().tick >= tick, "client {} is at tick {}, and gets an event of tick {}", client.number(),
            client.shown().tick, tick);
    if (client.uses_udp()) dice_.count("events checked against a channel's ticks");
  }

  void command(Client& client, const Playbook& playbook) {
    const std::size_t number = commands_.size();
    const auto then = [this, number, &command = commands_.emplace_back()](const Answer& answer) {
      command.refused = answer.status == Answer::Status::refused;
      require(!command.refused || !command.applied, "command {} was applied, and then refused", number);
      require(!answer.done() || command.applied, "command {} was acknowledged, and is not on the disk", number);
      if (answer.done()) dice_.count("commands acknowledged between ticks");
    };
    const std::string fields = playbook.command(dice_);
    client.call({"room.act", fmt::format(R"({{{},"number":{}}})", fields, number), true, then});
  }

  Schedule& dice_;
  bool views_may_lag_;
  int command_percent_;
  std::map<int, Pilot> pilots_;              // The key is the client's number.
  std::deque<Command> commands_{Command{}};  // The index is the command's number, which starts at 1.
  std::map<MemberId, std::int64_t> last_applied_;
};

}  // namespace

std::unique_ptr<Workload> tick_workload(const Scene& scene) { return std::make_unique<Ticks>(scene); }

}  // namespace parlor::sim
