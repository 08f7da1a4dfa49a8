#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "net/connection_limiter.h"
#include "net/loop.h"
#include "net/stopwatch.h"

namespace parlor::net {

class Link;
class LinkSet;

/// This is the reason's code when the client or the network has ended a link.
inline constexpr const char* dropped = "dropped";

/// Logs the exception that is being handled as the failure of one connection. Call it only inside a catch block.
void log_connection_exception(std::string_view address);

/// A protocol interprets the bytes of one link, which owns it. An exception from any of its functions ends only that
/// link.
class Protocol {
 public:
  virtual ~Protocol() = default;

  /// Returns how many bytes it used. The other bytes are passed again, in front of the next ones that arrive.
  virtual std::size_t receive(std::span<char> input) = 0;
  /// This is called just before the link writes its output.
  virtual void before_write() {}
  /// This is called when the link can go on, after congested() returned true or admit_request() returned false.
  virtual void proceed() {}
  /// Returns whether any request that has arrived is still unanswered.
  virtual bool busy() const { return false; }
  /// This is the last chance to add output before the link closes.
  virtual void say_goodbye(const Refusal& /*reason*/) {}
  /// This is called once after the link has ended, and never from inside close().
  virtual void closed() {}
};

using ProtocolFactory = std::function<std::unique_ptr<Protocol>(Link&)>;

/// A link is one client's byte stream, with its buffers, limits and deadlines. A subclass supplies the real or
/// simulated socket. A link holds no buffer while it is idle, and writes at most once in each iteration of its loop.
class Link : public std::enable_shared_from_this<Link> {
 public:
  virtual ~Link() = default;

  Loop& loop() const;
  ConnectionLimiter& limiter() const;
  const std::string& host() const { return host_; }
  std::string address() const;  // This is the host with the port.
  /// Returns the record that the limits for an address count against. It is null if the address is not throttled.
  const std::shared_ptr<ConnectionLimiter::AddressUsage>& address_usage() const { return address_usage_; }
  /// Returns why the client may not begin a session: the server is draining, or the server or the address has too many
  /// links. Returns nothing if the client may begin one.
  Verdict refusal() const;
  bool open() const { return phase_ == Phase::open; }

  void mark_server_full() { admission_ = AdmissionStatus::server_full; }
  /// Marks the link as coming from an HTTP proxy. It counts against no address until attribute_to() is called.
  void mark_forwarded() { forwarded_ = true; }
  bool forwarded() const { return forwarded_; }
  /// Makes the protocol and begins to read. Call it on the loop of `links`.
  void start(LinkSet& links, const ProtocolFactory& make_protocol);
  /// Sets the client's address, as a proxy has given it. This closes the link if that address is rejected.
  void attribute_to(std::string host);
  /// Counts the link as a player who is online, and logs its start and its end. `frontend` must be a string literal.
  /// The metrics show it, and the log shows `description`.
  void count_as_player(const char* frontend, std::string_view description);
  /// Call this when a whole frame has arrived. Only whole frames reset the timeout, so a client cannot keep a link open
  /// by sending a byte now and then.
  void note_frame(std::size_t bytes);
  bool has_sent_frame() const { return has_sent_frame_; }
  /// Call this for a protocol that has no hello. Its first frame then has the same timeout as the others.
  void expect_no_hello() { has_sent_frame_ = true; }
  /// Call this for a protocol that has no heartbeat. Silence before and between frames then no longer ends the link.
  /// TCP keep-alive detects a client that has vanished, in about the same time.
  void allow_silence();
  /// Replaces the protocol when the current receive() returns.
  void switch_to(std::unique_ptr<Protocol> protocol) { next_protocol_ = std::move(protocol); }

  /// Call this before adding output that the client did not request, because one iteration can bring any amount of
  /// that. Returns false if the link is closed, or is about to be closed as a slow reader.
  bool takes_output();
  /// Returns the buffer to append output to. It is written at the end of the iteration.
  std::string& output();
  /// Returns whether so much output is waiting that optional messages should be skipped. If it returns true,
  /// Protocol::proceed() is called later.
  bool congested() const;
  /// Call this before handling each request. It returns false while the client is over a limit, has had its share of
  /// this iteration, or has much unread output. Protocol::proceed() is then called later. So one client's requests can
  /// neither occupy a loop nor fill its memory.
  bool admit_request();
  /// Counts a request that cannot wait towards the client's rate.
  void count_request();
  /// Charges for work that the link's requests have caused elsewhere. The link itself measures the work that they cause
  /// directly on its own loop.
  void charge(const Cost& cost);

  /// Returns false while the link is closed or over a limit. A datagram for it cannot wait, so it is dropped.
  bool takes_datagrams() const { return open() && !is_held() && !is_heavy(); }
  /// Runs the work for a datagram from the link's client, and counts both as the link's own input.
  void handle_datagram(std::size_t bytes, const Loop::Task& work);

  /// Runs code that serves only this connection. If that code throws, the exception is logged and the link ends at
  /// once, without its unsent output, which may hold half a frame. Protocol::closed() follows as usual.
  ///
  /// The link guards every call that it makes. A protocol must use this wherever something else calls it: in its own
  /// timers, in a session's deliveries, and in the answers that it has waited for.
  template <class Work>
  void guard(const Work& work) {
    try {
      work();
    } catch (...) {
      on_exception();
    }
  }

  void pause_reading(bool paused);
  /// Runs a task later in this iteration, unless the link has ended by then.
  void defer(Loop::Task task);
  /// Moves the link to another loop, and runs `then` there.
  void move_to(LinkSet& destination, Loop::Task then);

  /// Lets the protocol write its goodbye, and gives the peer a short time to read it.
  void close(const Refusal& reason);

  struct Transfer {
    std::size_t bytes = 0;     // If this is 0 and `end` is empty, the socket is not ready.
    std::string end;           // If set, this says why the socket can no longer be used.
    bool half_closed = false;  // The client has stopped sending, but it may still read.

    static Transfer end_of_input() { return {0, "closed by the client", true}; }
  };

 protected:
  explicit Link(Endpoint peer);

  virtual Transfer read_some(std::span<char> buffer) = 0;
  virtual Transfer write_some(std::string_view bytes) = 0;
  virtual void await_readable() = 0;  // It asks for one call of on_readable().
  virtual void await_writable() = 0;  // It asks for one call of on_writable().
  virtual void keep_alive(Millis /*timeout_ms*/) {}
  virtual void finish_writing() = 0;
  virtual void close_socket() = 0;
  virtual void leave_loop() = 0;  // It cancels both waits.
  virtual void enter_loop(Loop& /*loop*/) {}

  /// A simulated link returns false, so that an exception fails its test.
  virtual bool catches_exceptions() const { return true; }

  void on_readable();
  void on_writable();

 private:
  friend class LinkSet;

  enum class Phase : std::uint8_t { open, closing, closed };

  void attach(LinkSet& links);
  void read_when_ready();
  void deliver(std::span<char> bytes);
  bool check_admission();
  void read_input();
  void count_input(std::int64_t count, std::int64_t per_second);
  template <class Work>
  void run_input_step(const Work& work);
  void hold(Millis duration);
  void suspend_reading(Millis duration);
  bool is_held() const { return loop().now() < held_until_; }
  bool is_heavy() const;
  bool must_yield() const;
  void schedule_proceed();
  void proceed();
  void schedule_flush();
  void flush();
  void write_backlog();
  void check_unread_output();
  void count_unread(std::size_t bytes);
  std::size_t output_limit() const;
  Millis timeout_ms() const;
  void on_timer();
  void on_exception();
  void begin_closing(const Refusal& reason);
  void close_now(const Refusal& reason);
  bool may_be_silent() const { return silence_allowed_ && input_.empty() && !paused_; }
  std::size_t backlog() const { return output_.size() - written_; }

  std::string host_;
  const char* frontend_ = nullptr;
  Timer timer_{[this] { guard([this] { on_timer(); }); }};
  // The fields that only input uses come first, and then those that output uses too. They are kept together so that a
  // message causes few cache misses.
  std::shared_ptr<ConnectionLimiter::AddressUsage> address_usage_;
  LinkMeter work_;
  /// The link is over a limit. Until this time it is not read, and its requests wait.
  Millis held_until_ = 0;
  /// The link began while its address was over a limit. A large frame puts it on hold until this time.
  Millis large_frames_from_ = 0;
  std::unique_ptr<Protocol> next_protocol_;
  std::string input_;  // It holds only the start of a frame whose end has not arrived.
  Millis last_active_ = 0;
  /// At this time the steady rate would have allowed all the input so far.
  std::int64_t paid_until_us_ = 0;
  LinkSet* links_ = nullptr;
  std::unique_ptr<Protocol> protocol_;
  std::string output_;
  std::uint32_t written_ = 0;
  std::uint32_t counted_unread_ = 0;  // This is the link's part of the limiter's total.
  std::uint16_t port_;
  std::uint8_t requests_in_iteration_ = 0;
  Phase phase_ = Phase::open;
  AdmissionStatus admission_ = AdmissionStatus::admitted;
  bool failed_ = false;  // An exception has been logged.
  bool overflowed_ = false;
  bool forwarded_ = false;
  bool has_sent_frame_ = false;
  bool silence_allowed_ = false;
  bool paused_ = false;
  bool suspended_ = false;  // The link is not read until its timer fires.
  bool read_pending_ = false;
  bool proceed_pending_ = false;
  bool proceed_scheduled_ = false;
  bool awaiting_read_ = false;
  bool awaiting_write_ = false;
  bool flush_scheduled_ = false;
};

}  // namespace parlor::net
