#pragma once

#include "fuzz/script.h"
#include "host/dialects.h"
#include "sim/server.h"

namespace parlor::fuzz {

using sim::require;

/// Returns quick versions of the built-in games, and `noughts`, which is in Lua.
const match::Catalog& games();

/// Turns JSON into MessagePack, and leaves anything else as it is.
std::string packed(std::string_view payload);

/// The simulation's server, on an empty disk that does not fail. There is one at a time.
class Machine {
 public:
  /// The script's heading may have `w`, for a narrow window and little room for output, and `h`, for an author's
  /// handlers. Its length is the seed.
  Machine(const Script& script, sim::Backend::Observer& observer);
  ~Machine();

  void start();
  void kill() { server_.reset(); }
  sim::Server& server() { return *server_; }

  void run_for(Millis duration);
  /// Runs for the time that the payload picks, from a moment to longer than any timeout.
  void wait(std::string_view payload);
  /// Runs until `obstacle` returns an empty text, which must not take long.
  void await(const std::function<std::string_view()>& obstacle);
  /// Returns whether the rest of the script should be left out, so that no input takes long.
  bool tired() const;
  /// Once the clients have gone, nothing of them may stay, and no write may have failed.
  void expect_to_empty();

  sim::Schedule& schedule;
  sim::Disk& disk;
  sim::Network network;
  // A target may change these three before the first start.
  host::Settings settings;
  match::Catalog catalog = games();
  services::handlers::Directory handlers = host::empty_directory();
  host::Dialect::MakeProtocol dialect;  // It is kept here, since it has to outlive the server.

 private:
  sim::Backend::Observer& observer_;
  std::optional<sim::Server> server_;
  int steps_ = 0;
};

}  // namespace parlor::fuzz
