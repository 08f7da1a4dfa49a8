#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>

#include "bench/support/program.h"
#include "bench/support/scratch_folder.h"
#include "bench/support/tools.h"

namespace parlor::bench {

/// A real binary, serving on loopback from a new SQLite database.
class Server {
 public:
  explicit Server(Arguments flags, std::string program = parlor_program());
  ~Server() { kill(); }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Returns once it serves, on a new port.
  void start();
  /// As kill -9 does.
  void kill();

  std::uint16_t port() const { return port_; }
  double cpu_seconds() const;
  double resident_mib() const;
  /// Moves all of its threads to core 0, and the calling thread to core 1.
  void keep_to_one_core() const;

 private:
  void spawn(const std::filesystem::path& ready_file);

  std::string program_;
  Arguments flags_;
  ScratchFolder folder_;
  pid_t process_ = 0;
  std::uint16_t port_ = 0;
};

}  // namespace parlor::bench
