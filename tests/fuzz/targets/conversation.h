#pragma once

#include "fuzz/machine.h"

namespace parlor::fuzz {

/// A port of the server, as its clients know it.
struct Frontend {
  sim::Server::MakeProtocol make_protocol;
  /// Makes the payload a frame of the right length, which a mutation would seldom keep.
  std::function<std::string(std::string_view payload)> frame;
  /// Throws unless a client could read this, which is all that it was sent and may end within a frame.
  std::function<void(std::string_view output)> check;
};

Frontend tcp_frontend();

/// Clients that send whatever their steps say. Each connects when it first does.
class Conversation {
 public:
  Conversation(Machine& machine, const std::array<Frontend, Script::clients>& frontends)
      : machine_(machine), frontends_(frontends) {}

  void take(const Step& step);
  void hang_up();
  void check_output() const;

 private:
  struct Client {
    sim::Wire* wire = nullptr;
    std::size_t piece_size = SIZE_MAX;
    std::string last_sent;
  };

  sim::Wire& wire_of(std::size_t who);
  void send(std::size_t who, std::string bytes);

  Machine& machine_;
  std::array<Frontend, Script::clients> frontends_;
  std::array<Client, Script::clients> clients_;
  std::vector<std::pair<sim::Wire*, std::size_t>> wires_;  // Each comes with the number of its client.
};

}  // namespace parlor::fuzz
