#include "fuzz/targets/conversation.h"

#include "base/log.h"

namespace parlor::fuzz {

void Conversation::take(const Step& step) {
  enum class Do { frame, pack, raw, repeat, split, wait, deafen, close, reset };
  struct Verb {
    std::string_view name;
    Do what;
  };
  static constexpr std::array<Verb, 9> verbs{{{"frame", Do::frame},
                                              {"pack", Do::pack},
                                              {"raw", Do::raw},
                                              {"repeat", Do::repeat},
                                              {"split", Do::split},
                                              {"wait", Do::wait},
                                              {"deafen", Do::deafen},
                                              {"close", Do::close},
                                              {"reset", Do::reset}}};
  if (machine_.tired()) return;
  Client& client = clients_[step.who];
  std::string_view payload = step.payload;
  switch (step.pick(verbs).what) {
    case Do::frame: send(step.who, frontends_[step.who].frame(payload)); break;
    case Do::pack: send(step.who, frontends_[step.who].frame(packed(payload))); break;
    case Do::raw: send(step.who, std::string(payload)); break;
    case Do::repeat:
      for (std::size_t left = take_choice(payload, 100); left > 0; --left) wire_of(step.who).up.write(client.last_sent);
      break;
    case Do::split: client.piece_size = 1 + take_choice(payload, 256); break;
    case Do::wait: machine_.wait(payload); break;
    case Do::deafen: wire_of(step.who).down.stall(8000); break;
    case Do::close:
      wire_of(step.who).up.close();
      client = {};
      break;
    case Do::reset:
      wire_of(step.who).reset();
      client = {};
      break;
  }
  if (!step.hurried) machine_.run_for(120);
}

sim::Wire& Conversation::wire_of(std::size_t who) {
  if (!clients_[who].wire) {
    machine_.server().listen(frontends_[who].make_protocol);
    clients_[who].wire = machine_.network.connect();
    wires_.emplace_back(clients_[who].wire, who);
  }
  return *clients_[who].wire;
}

void Conversation::send(std::size_t who, std::string bytes) {
  Client& client = clients_[who];
  client.last_sent = std::move(bytes);
  std::string_view rest = client.last_sent;
  for (; rest.size() > client.piece_size && !machine_.tired(); rest.remove_prefix(client.piece_size)) {
    wire_of(who).up.write(rest.substr(0, client.piece_size));
    machine_.run_for(7);
  }
  wire_of(who).up.write(rest);
}

void Conversation::hang_up() {
  for (const auto& [wire, who] : wires_) wire->reset();
}

void Conversation::check_output() const {
  for (const auto& [wire, who] : wires_) {
    log::trace("client {} was sent {:?}", who, wire->down.arrived);
    frontends_[who].check(wire->down.arrived);
  }
}

}  // namespace parlor::fuzz
