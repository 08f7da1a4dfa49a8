#pragma once

#include <filesystem>
#include <mutex>
#include <thread>

#include "net/link.h"
#include "platform/socket.h"

struct ssl_ctx_st;

namespace parlor::net {

/// Holds a certificate chain and its key, and reads their PEM files again when they change. A link keeps the pair that
/// it began with, so a change disconnects nobody.
class Tls {
 public:
  /// Throws std::runtime_error, whose message names the file and the cause.
  Tls(std::filesystem::path certificate, std::filesystem::path key);

  std::shared_ptr<Link> make_link(platform::Socket socket, Endpoint peer) const;

 private:
  std::string read_files() const;
  void load();
  void reload_if_changed();

  std::filesystem::path certificate_;
  std::filesystem::path key_;
  std::string tried_;  // These are the files' bytes at the last attempt to load them.
  std::string seen_;   // These are their bytes at the last check.
  mutable std::mutex mutex_;
  std::shared_ptr<ssl_ctx_st> context_;
  std::jthread reloader_;
};

}  // namespace parlor::net
