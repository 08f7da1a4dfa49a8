#include "sim/network.h"

#include "sim/loop.h"

namespace parlor::sim {
namespace {

/// The server's end of a wire.
class WireLink final : public net::Link {
 public:
  /// Links share two addresses, and so their limits.
  WireLink(Wire& wire, std::size_t number)
      : Link({fmt::format("site-{}", number % 2), static_cast<std::uint16_t>(number)}), wire_(wire) {}

 private:
  Transfer read_some(std::span<char> buffer) override {
    const std::size_t bytes = wire_.up.arrived.copy(buffer.data(), buffer.size());
    wire_.up.arrived.erase(0, bytes);
    if (bytes > 0 || wire_.up.end == Pipe::End::none) return {bytes, {}};
    return {0, "ended", wire_.up.end == Pipe::End::closed};
  }

  Transfer write_some(std::string_view bytes) override {
    return wire_.down.broken() ? Transfer{0, "reset"} : Transfer{wire_.down.write(bytes), {}};
  }

  void await_readable() override {
    wants_read_ = true;
    poll();
  }
  void await_writable() override {
    wants_write_ = true;
    poll();
  }
  void finish_writing() override { wire_.down.close(); }
  void close_socket() override {
    leave_loop();
    wire_.down.close();
  }

  bool catches_exceptions() const override { return false; }

  void leave_loop() override {
    wants_read_ = wants_write_ = false;
    ++moves_;
  }

  void enter_loop(net::Loop& /*loop*/) override {
    wire_.up.on_arrival = wire_.down.on_room = while_alive([this] { poll(); });
  }

  void poll() {
    const bool readable = !wire_.up.arrived.empty() || wire_.up.end != Pipe::End::none;
    if (readable && std::exchange(wants_read_, false)) on_loop([this] { on_readable(); });
    if (wire_.down.room() > 0 && std::exchange(wants_write_, false)) on_loop([this] { on_writable(); });
  }

  void on_loop(Task task) {
    static_cast<Loop&>(loop()).soon(while_alive([this, moves = moves_, task = std::move(task)] {
      if (moves == moves_) task();
    }));
  }

  Task while_alive(Task task) {
    return [weak = weak_from_this(), task = std::move(task)] {
      if (const auto self = weak.lock()) task();
    };
  }

  Wire& wire_;
  bool wants_read_ = false;
  bool wants_write_ = false;
  int moves_ = 0;
};

}  // namespace

std::size_t Pipe::write(std::string_view bytes) {
  if (ending_ != End::none) return bytes.size();
  const std::string_view taken = bytes.substr(0, room());
  in_flight_ += taken;
  keep_moving();
  return taken.size();
}

void Pipe::close() {
  if (ending_ == End::none) ending_ = End::closed;
  keep_moving();
}

void Pipe::reset() {
  in_flight_.clear();
  ending_ = End::reset;
  keep_moving();
}

void Pipe::keep_moving() {
  if (end != End::none || std::exchange(moving_, true)) return;
  schedule_.after(schedule_.delay(latency_), [this] { move(); });
}

void Pipe::move() {
  if (schedule_.now() < stalled_until_) return schedule_.after(stalled_until_ - schedule_.now(), [this] { move(); });
  moving_ = false;
  std::size_t bytes = in_flight_.size();
  if (bytes > 1 && schedule_.percent(20)) {
    bytes = schedule_.between(1, static_cast<int>(bytes) - 1);
    schedule_.count("split writes");
  }
  arrived.append(in_flight_, 0, bytes);
  in_flight_.erase(0, bytes);
  if (in_flight_.empty()) {
    end = ending_;
  } else {
    keep_moving();
  }
  if (on_room) on_room();
  if (on_arrival) on_arrival();
}

Network::Network(Schedule& schedule)
    : schedule_(schedule),
      latency_(schedule.one_of({2, 30, 150})),
      window_(schedule.one_of({200, 65'536})),
      datagrams_(schedule, schedule.one_of({2, 60, 300}), schedule.one_of({0, 5, 15, 35})) {}

Wire* Network::connect() {
  if (!accept_) return nullptr;
  Wire& wire =
      wires_.emplace_back(Wire{{schedule_, latency_, SIZE_MAX}, {schedule_, latency_, window_}, UdpSocket(datagrams_)});
  accept_(std::make_shared<WireLink>(wire, wires_.size()));
  return &wire;
}

void Network::hang_up() {
  accept_ = nullptr;
  datagrams_.listen(nullptr);
  for (; hung_up_ < wires_.size(); ++hung_up_) {
    Wire& wire = wires_[hung_up_];
    if (schedule_.percent(70)) {
      wire.down.close();
    } else {
      wire.reset();
    }
    if (schedule_.percent(10)) wire.stall(for_ever);
  }
}

}  // namespace parlor::sim
