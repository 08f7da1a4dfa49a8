// The client's side of TCP and TLS.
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
  std::string authority{};  // a PEM file to trust in place of the system's certificates
};

/// An outgoing connection.
class Line {
 public:
  class Listener {
   public:
    virtual void hear(std::string_view bytes) = 0;
    virtual void line_ended(const Refusal& reason) = 0;  // unreachable, tls_failed or dropped

   protected:
    ~Listener() = default;
  };

  virtual ~Line() = default;
  /// It need not wait for the connection.
  virtual void send(std::string_view bytes) = 0;
  /// The listener is not called again.
  virtual void hang_up() = 0;
};

/// A loop on the caller's thread, whose connections all go to one place.
class Dialer final : public Loop {
 public:
  /// Throws std::runtime_error if the host has no address, or the authority's file no certificate.
  explicit Dialer(const Destination& destination);
  ~Dialer() override;

  std::shared_ptr<Line> dial(Line::Listener& listener);
  /// For the first SIGINT or SIGTERM. A second one ends the process.
  void on_interrupt(Task task);

  /// Until stop(). What a task or a listener throws comes out here.
  void run();
  void stop();

 private:
  struct Parts;
  class Connection;

  void wake() override;
  void wake_at(Millis time) override;
  void turn();

  std::unique_ptr<Parts> parts_;
};

}  // namespace parlor::net
