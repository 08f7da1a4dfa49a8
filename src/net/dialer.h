// This is the client's side of TCP and TLS, which the tools use.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "net/loop.h"

namespace parlor::net {

struct Destination {
  std::string host;
  std::uint16_t port = 0;
  bool tls = false;
  std::string authority{};  // If set, this PEM file is trusted instead of the system's certificates.
};

class OutgoingConnection {
 public:
  class Listener {
   public:
    virtual void on_data(std::string_view bytes) = 0;
    /// The reason's code is unreachable, tls_failed or dropped.
    virtual void on_closed(const Refusal& reason) = 0;

   protected:
    ~Listener() = default;
  };

  virtual ~OutgoingConnection() = default;
  /// This may be called before the connection is established.
  virtual void send(std::string_view bytes) = 0;
  /// After this call, the listener is not called again.
  virtual void close() = 0;
};

/// A dialer is a loop on the caller's thread, whose connections all go to one destination.
class Dialer final : public Loop {
 public:
  /// Throws std::runtime_error if the host has no address, or if the authority's file has no certificate.
  explicit Dialer(const Destination& destination);
  ~Dialer() override;

  std::shared_ptr<OutgoingConnection> dial(OutgoingConnection::Listener& listener);
  /// Runs the task at the first SIGINT or SIGTERM. A second signal ends the process.
  void on_interrupt(Task task);

  /// Runs until stop() is called. An exception from a task or a listener leaves through this call.
  void run();
  void stop();

 private:
  struct Parts;
  class Connection;

  void wake() override;
  void wake_at(Millis time) override;
  void run_iteration();

  std::unique_ptr<Parts> parts_;
};

}  // namespace parlor::net
