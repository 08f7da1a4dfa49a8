// Sends any datagrams to a server whose room has two scripted members with UDP channels, and an honest one.
// The heading picks the game: `l` for lockstep, `r` for relay, `a` for arpg, or else jungle.
#include "base/inspect.h"
#include "base/length_prefix.h"
#include "fuzz/targets.h"
#include "fuzz/targets/conversation.h"
#include "sim/history.h"
#include "sim/replica.h"

namespace parlor::fuzz {
namespace {

/// Keeps its channel working, and only checks that it could read what it is sent. So its script may tell any lie.
class ScriptedMember final : private udp::ClientEnd::Owner {
 public:
  explicit ScriptedMember(Machine& machine) : machine_(machine), wire_(*machine.network.connect()) {
    wire_.down.on_arrival = [this] { read(); };
    wire_.udp.on_arrival = [this](std::string_view datagram) { end.receive_datagram(datagram); };
    send_on_link(packed(R"([0,{"protocol":1,"patches":"compact","udp":true}])"));
    end.open();
    keep_alive();
  }

  void call(const sim::Call& call) {
    send_on_link(packed(fmt::format(R"([1,{},"{}",{}])", ++calls_, call.route, call.args)));
  }
  void send_on_link(std::string_view message) override { wire_.up.write(tcp_frontend().frame(message)); }
  void send_datagram(std::string_view datagram) override {
    last_datagram = datagram;
    wire_.udp.send(datagram);
  }

  sim::Wire& wire() const { return wire_; }
  bool is_connected() const { return wire_.down.end == sim::Pipe::End::none; }

  udp::ClientEnd end{*this};
  std::string last_datagram;

 private:
  Millis now() const override { return machine_.schedule.now(); }
  std::optional<std::int64_t> room_tick() const override { return tick_; }

  void take_push(std::string_view topic, Node data) override {
    require(!inspect(data.encoded()), "a client could not read the push {}", topic);
    if (topic == "view") tick_ = sim::field(data, "tick").integer();
    if (topic == "tick" || topic == "frame") tick_ = sim::item(data, 0).integer();
  }

  void read() {
    std::string& arrived = wire_.down.arrived;
    while (const std::optional<std::size_t> size = prefixed_size(arrived, 1, 1 << 20)) {
      tcp_frontend().check(std::string_view(arrived).substr(0, *size));
      const Data message(arrived.substr(length_prefix_size, *size - length_prefix_size));
      arrived.erase(0, *size);
      if (!end.receive_from_link(message.node()) && sim::item(message.node(), 0).integer() == 2)
        take_push(sim::item(message.node(), 2).text(), sim::item(message.node(), 3));
    }
  }

  void keep_alive() {
    if (!is_connected()) return;
    end.keep_alive();
    if (++rounds_ % 20 == 0) send_on_link(packed("[3,0,0]"));
    machine_.schedule.after(50, [this] { keep_alive(); });
  }

  Machine& machine_;
  sim::Wire& wire_;
  std::optional<std::int64_t> tick_;
  int calls_ = 0;
  int rounds_ = 0;
};

std::vector<sim::Call> calls_to_enter(const Script& script, int number) {
  if (script.has('a')) {
    return {{"auth.guest"},
            {"character.create", fmt::format(R"({{"game":"arpg","name":"hero{}"}})", number)},
            {"world.enter", fmt::format(R"({{"game":"arpg","character":"hero{}"}})", number)}};
  }
  const std::string_view game = script.has('l')   ? R"("lockstep","options":{"seats":3,"checksum_interval":4})"
                                : script.has('r') ? R"("relay","options":{"seats":3})"
                                                  : R"("jungle")";
  if (number == 0)
    return {{"auth.guest"}, {"room.create", fmt::format(R"({{"room":"a","game":{}}})", game)}, {"room.ready"}};
  const bool watches = number == 2 && !script.has('l') && !script.has('r');
  return {{"auth.guest"}, {"room.join", fmt::format(R"({{"room":"a","watch":{}}})", watches)}, {"room.ready"}};
}

/// The honest client has the simulation's checks, and must keep its link whatever the others do.
class UdpRoom final : private sim::Client::Observer, private sim::Backend::Observer {
 public:
  explicit UdpRoom(const Script& script) : machine(script, *this) {
    machine.start();
    for (const sim::Call& call : calls_to_enter(script, 0)) {
      await_honest_client();
      honest_.call(call);
    }
    await_honest_client();
    for (const int number : {1, 2}) {
      ScriptedMember& added = members_.emplace_back(machine);
      for (const sim::Call& call : calls_to_enter(script, number)) added.call(call);
      machine.await([&] { return added.end.works() ? "" : "a channel does not work"; });
    }
    machine.run_for(300);
  }

  ScriptedMember& member(std::size_t who) { return members_[who % members_.size()]; }

  void finish() {
    honest_.call({"game.list", "{}", false});
    await_honest_client();
    require(honest_.links() == 1, "the honest client has lost its link");
    honest_.quit();
    for (const ScriptedMember& scripted : members_) scripted.wire().reset();
    machine.expect_to_empty();
    history_.close();
    require(machine.server().datagram_counts().channels == 0, "a channel has outlived its link");
  }

  Machine machine;

 private:
  void await_honest_client() {
    machine.await([this] { return honest_.idle() ? "" : "the honest client has no answer"; });
  }

  void disk_may_have_changed() override {
    replica_.follow([this](const match::RoomState& state, const match::Input* cause) {
      history_.add(state, cause && std::holds_alternative<match::Tick>(cause->action));
    });
  }

  void heard(const sim::Client& client, std::string_view topic, Node /*data*/) override {
    if (topic == "view" || topic == "patch" || topic == "tick") history_.check_view(client, topic == "tick");
  }

  void lost_session(const sim::Client& /*client*/, Millis /*silence*/) override {
    require(false, "the honest client has lost its session");
  }

  sim::Replica replica_{machine.disk.contents(), machine.catalog};
  sim::History history_{machine.schedule};
  sim::Client honest_{0, machine.schedule, [this] { return machine.network.connect(); }, *this};
  std::deque<ScriptedMember> members_;
};

struct NamedVerb {
  std::string_view name;
};

/// Makes what someone could send who sees a member's datagrams, and has no key.
std::string forge(std::string_view verb, std::string genuine, std::string_view payload) {
  if (verb == "raw") return std::string(payload);
  if (verb == "id") return genuine.substr(0, sizeof(net::ChannelId)).append(payload);
  if (verb == "cut") return genuine.substr(0, take_choice(payload, genuine.size()));
  if (verb == "grow") return genuine.append(1 + 8 * take_choice(payload, 256), 'x');
  if (verb == "flip") {
    const std::size_t index = take_choice(payload, genuine.size());
    genuine[index] = static_cast<char>(genuine[index] ^ (1 << take_choice(payload, 8)));
  }
  return genuine;
}

std::int64_t dropped_in(const net::DatagramCounts& counts) {
  return counts.wrong_size + counts.unknown_channel + counts.replayed + counts.forged + counts.throttled;
}

void act_with_keys(ScriptedMember& member, std::string_view verb, std::string_view payload) {
  const auto send_sealed = [&](std::string_view plain) {
    member.send_datagram(member.end.seal(plain.substr(0, net::Cipher::max_payload_bytes)));
  };
  if (verb == "payload") send_sealed(packed(payload));
  if (verb == "message") send_sealed(member.end.begin_payload(1) + packed(payload));
  if (verb == "link") member.send_on_link(packed(payload));
  if (verb == "move") member.wire().udp.change_address();
  if (verb == "block") member.wire().udp.block_up(100 << take_choice(payload, 6));
  if (verb == "deafen") member.wire().udp.block_down(100 << take_choice(payload, 6));
  if (verb == "stall") member.wire().down.stall(100 << take_choice(payload, 6));
}

}  // namespace

void fuzz_datagrams(const Script& script) {
  constexpr auto verbs = std::to_array<NamedVerb>({{"raw"}, {"id"}, {"cut"}, {"grow"}, {"flip"}, {"replay"}});
  UdpRoom room(script);
  sim::Datagrams& network = room.machine.network.datagrams();
  const std::int64_t dropped_before = dropped_in(room.machine.server().datagram_counts());
  std::vector<std::size_t> strangers;
  for (const Step& step : script.steps) {
    if (room.machine.tired()) break;
    const std::string genuine = room.member(step.who).last_datagram;
    room.machine.run_for(20);  // So the server has the genuine one first.
    strangers.push_back(network.send_as_stranger(forge(step.pick(verbs).name, genuine, step.payload)));
  }
  room.machine.run_for(100);

  const std::int64_t dropped = dropped_in(room.machine.server().datagram_counts()) - dropped_before;
  require(dropped == std::ssize(strangers), "{} of {} bad datagrams were counted", dropped, strangers.size());
  for (const std::size_t address : strangers)
    require(network.bytes_sent_to(address) == 0, "a bad datagram got a reply");
  for (const std::size_t who : {0, 1}) require(room.member(who).end.works(), "bad datagrams have stopped a channel");
  room.finish();
}

void fuzz_channel(const Script& script) {
  constexpr auto verbs = std::to_array<NamedVerb>(
      {{"payload"}, {"message"}, {"link"}, {"move"}, {"block"}, {"deafen"}, {"stall"}, {"wait"}});
  UdpRoom room(script);
  for (const Step& step : script.steps) {
    if (room.machine.tired()) break;
    const std::string_view verb = step.pick(verbs).name;
    if (verb == "wait") room.machine.wait(step.payload);
    act_with_keys(room.member(step.who), verb, step.payload);
    if (!step.hurried) room.machine.run_for(40);
  }
  room.finish();
}

}  // namespace parlor::fuzz
