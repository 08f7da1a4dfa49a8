#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "net/gate.h"
#include "net/loop.h"
#include "net/stopwatch.h"

namespace parlor::net {

class Link;
class LinkSet;

/// The reason's code when it was the client, or the network, that ended a link.
inline constexpr const char* dropped = "dropped";

/// Logs the exception that is being handled as the failure of one connection. Call it only inside a catch block.
void log_connection_exception(std::string_view address);

/// The protocol of one link, which owns it. An exception from any of these functions ends only that link.
class Protocol {
 public:
  virtual ~Protocol() = default;

  /// Returns how many bytes it used. The rest come again, in front of the next that arrive.
  virtual std::size_t receive(std::span<char> input) = 0;
  /// The output is about to be written.
  virtual void seal() {}
  /// After congested() or a refusal by admit_request(), the link can take more.
  virtual void proceed() {}
  /// Whether requests that have arrived are still to be answered.
  virtual bool busy() const { return false; }
  /// The last chance to add output.
  virtual void say_goodbye(const Refusal& /*reason*/) {}
  /// The link has ended. Never called from inside close().
  virtual void closed() {}
};

using ProtocolFactory = std::function<std::unique_ptr<Protocol>(Link&)>;

/// One client's byte stream: its buffers, limits and deadlines. A subclass supplies the socket, real or simulated.
/// It holds no buffer while idle, and writes at most once in a turn of its loop.
class Link : public std::enable_shared_from_this<Link> {
 public:
  virtual ~Link() = default;

  Loop& loop() const;
  Gate& gate() const;
  const std::string& host() const { return host_; }
  std::string address() const;  // with the port
  /// Whom the limits for an address count against. Nobody, if it is not throttled.
  const std::shared_ptr<Gate::Subscriber>& subscriber() const { return subscriber_; }
  /// Why the client may not begin a session, if the server is draining, or it or the address has too many links.
  Verdict refusal() const;
  bool open() const { return phase_ == Phase::open; }

  void mark_server_full() { standing_ = Standing::server_full; }
  /// The link is an HTTP proxy's, and counts against no address until attribute_to().
  void mark_forwarded() { forwarded_ = true; }
  bool forwarded() const { return forwarded_; }
  /// Begins to read. Called on the links's loop.
  void start(LinkSet& links, const ProtocolFactory& speak);
  /// A proxy has said whose link this is. It may be closed on return.
  void attribute_to(std::string host);
  /// Counts the link as a player online, and logs its coming and going. `frontend` is a literal, which the metrics
  /// show.
  void announce(const char* door, std::string_view in_words);
  /// A whole frame has come. Nothing less is a sign of life, so that no client can hold a link by trickling bytes.
  void note_frame(std::size_t bytes);
  bool has_spoken() const { return has_spoken_; }
  /// For a protocol without a hello. Its first frame has as long as the others.
  void waive_hello() { has_spoken_ = true; }
  /// For a protocol without a heartbeat. Silence before and between frames no longer ends the link; TCP keep-alive
  /// finds a client that has vanished, in about the same time.
  void allow_silence();
  /// Takes effect when the current receive() returns.
  void switch_to(std::unique_ptr<Protocol> protocol) { next_protocol_ = std::move(protocol); }

  /// Ask before adding what the client did not request, since one turn can bring any amount of that. False once the
  /// link is closed, or is about to be as a slow reader.
  bool takes_output();
  /// Append here. It is written at the end of the turn.
  std::string& output();
  /// Whether so much output is waiting that what can be skipped should be. If so, proceed() follows.
  bool congested() const;
  /// Ask before handling each request. False while the client is past a limit, has had its share of this turn, or has
  /// much output unread; proceed() follows. So one client's requests can neither hog a loop nor fill its memory.
  bool admit_request();
  /// For a request that cannot wait. It counts towards the rate.
  void count_request();
  /// For work that its requests have caused elsewhere. The link times what they cause on its own loop at once.
  void charge(const Cost& cost);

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
  /// Runs a task later in this turn, unless the link has ended by then.
  void defer(Loop::Task task);
  /// Moves the link to another loop, and runs `then` there.
  void move_to(LinkSet& destination, Loop::Task then);

  /// Says goodbye, and lets the peer read it for a moment.
  void close(const Refusal& reason);

  struct Transfer {
    std::size_t bytes = 0;          // 0 without an `end` means that the socket is not ready
    std::string end;                // why the socket is of no more use
    bool may_still_listen = false;  // the client has only stopped sending

    static Transfer end_of_input() { return {0, "closed by the client", true}; }
  };

 protected:
  explicit Link(Endpoint peer);

  virtual Transfer read_some(std::span<char> buffer) = 0;
  virtual Transfer write_some(std::string_view bytes) = 0;
  virtual void await_readable() = 0;  // then on_readable(), once
  virtual void await_writable() = 0;  // then on_writable(), once
  virtual void keep_alive(Millis /*timeout_ms*/) {}
  virtual void finish_writing() = 0;
  virtual void close_socket() = 0;
  virtual void leave_loop() = 0;  // cancels both waits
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
  bool pass_gate();
  void read_input();
  void count_input(std::int64_t count, std::int64_t per_second);
  template <class Work>
  void run_timed(const Work& work);
  void hold(Millis duration);
  void rest(Millis duration);
  bool is_held() const { return loop().now() < held_until_; }
  bool is_heavy() const;
  bool must_give_way() const;
  void proceed_next_turn();
  void proceed();
  void schedule_flush();
  void flush();
  void write_backlog();
  void judge_unread();
  void count_unread(std::size_t bytes);
  std::size_t output_limit() const;
  Millis patience_ms() const;
  void on_timer();
  void on_exception();
  void retire(const Refusal& reason);
  void destroy(const Refusal& reason);
  bool may_be_silent() const { return silence_allowed_ && input_.empty() && !paused_; }
  std::size_t backlog() const { return output_.size() - written_; }

  std::string host_;
  const char* door_ = nullptr;
  Timer timer_{[this] { guard([this] { on_timer(); }); }};
  // What only input touches, and then what output does too: together, so that a message costs few cache misses.
  std::shared_ptr<Gate::Subscriber> subscriber_;
  LinkMeter work_;
  Millis held_until_ = 0;         // it is past a limit, so it is not read and its requests wait
  Millis large_frames_from_ = 0;  // it came while its address was past a limit, so until then they hold it
  std::unique_ptr<Protocol> next_protocol_;
  std::string input_;  // only the start of a frame whose end has not come
  Millis last_heard_ = 0;
  std::int64_t paid_until_us_ = 0;  // when the input so far would have been allowed, at the steady rate
  LinkSet* links_ = nullptr;
  std::unique_ptr<Protocol> protocol_;
  std::string output_;
  std::uint32_t written_ = 0;
  std::uint32_t counted_unread_ = 0;  // its part of the gate's total
  std::uint16_t port_;
  std::uint8_t requests_in_turn_ = 0;
  Phase phase_ = Phase::open;
  Standing standing_ = Standing::welcome;
  bool failed_ = false;  // An exception has been logged.
  bool overflowed_ = false;
  bool forwarded_ = false;
  bool has_spoken_ = false;
  bool silence_allowed_ = false;
  bool paused_ = false;
  bool resting_ = false;  // not read until the timer rings
  bool owes_read_ = false;
  bool owes_proceed_ = false;
  bool proceed_posted_ = false;
  bool awaiting_read_ = false;
  bool awaiting_write_ = false;
  bool flush_scheduled_ = false;
};

}  // namespace parlor::net
