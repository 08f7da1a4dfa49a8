#pragma once

#include <filesystem>
#include <mutex>
#include <thread>

#include "net/link.h"
#include "platform/socket.h"

struct ssl_ctx_st;

namespace parlor::net {

/// A certificate chain and its key, in PEM files that are read again when they change. A link keeps the pair that it
/// began with, so a change drops nobody.
class Tls {
 public:
  /// Throws std::runtime_error, with the file and the cause.
  Tls(std::filesystem::path certificate, std::filesystem::path key);

  std::shared_ptr<Link> make_link(platform::Socket socket, Endpoint peer) const;

 private:
  std::string read_files() const;
  void load();
  void follow_files();

  std::filesystem::path certificate_;
  std::filesystem::path key_;
  std::string tried_;  // the files' bytes
  std::string seen_;
  mutable std::mutex mutex_;
  std::shared_ptr<ssl_ctx_st> context_;
  std::jthread follower_;
};

}  // namespace parlor::net
