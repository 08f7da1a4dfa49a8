#include "net/link.h"

#include <algorithm>

#include "base/assert.h"
#include "base/failure.h"
#include "base/log.h"
#include "base/text.h"
#include "net/link_set.h"

namespace parlor::net {
namespace {

constexpr Millis linger_ms = 3000;  // how long a closing link may go without taking any output
constexpr Millis burst_ms = 4000;   // how far ahead of the steady rate a client may send
constexpr Millis flood_ms = 100;    // past this much of that, others' requests go between each two of its own
constexpr Millis longest_hold_before_hello_ms = 500;  // the time for a hello runs meanwhile
constexpr Millis half_closed_poll_ms = 20;
constexpr int max_requests_in_turn = 64;
constexpr int max_reads_per_second = 10'000;  // for a read that yields little or nothing, as one of TLS can
constexpr std::size_t large_frame_bytes = 1000;
constexpr std::size_t first_output_capacity = 1000;
constexpr std::size_t heavy_read_bytes = 16 << 10;  // a record of TLS, which is read whole

void release(std::string& buffer) { std::string().swap(buffer); }

}  // namespace

void log_connection_exception(std::string_view address) {
  const std::optional<std::string> cause = failure_of([] { throw; });
  log::error("the connection of {} is closed after an internal error: {}", address, quote_failure(cause.value_or("")));
}

Link::Link(Endpoint peer) : host_(std::move(peer.host)), port_(peer.port) {}

std::string Link::address() const {
  if (port_ == 0) return host_;
  return host_.find(':') == std::string::npos ? fmt::format("{}:{}", host_, port_)
                                              : fmt::format("[{}]:{}", host_, port_);
}

Loop& Link::loop() const { return links_->loop(); }

Gate& Link::gate() const { return links_->gate_; }

Verdict Link::refusal() const {
  if (gate().draining) return Refusal{"shutdown", "the server takes no newcomers, as it is about to stop"};
  if (standing_ == Standing::welcome) return {};
  if (standing_ == Standing::server_full) return Refusal{"server_full", "the server has its limit of connections"};
  return Refusal{"too_many_connections", "your address has too many connections; try again in a minute"};
}

void Link::start(LinkSet& links, const ProtocolFactory& speak) {
  PARLOR_ASSERT(links_ == nullptr);
  links_ = &links;
  loop().assert_in_loop_thread();
  if (!forwarded_ && !pass_gate()) return close_socket();
  guard([&] {
    attach(links);
    protocol_ = speak(*this);
  });
  if (links.stopped_) close(*links.stopped_);
}

void Link::attribute_to(std::string host) {
  loop().assert_in_loop_thread();
  if (host != host_) port_ = 0;
  host_ = std::move(host);
  if (!pass_gate()) destroy(*refusal());
}

bool Link::pass_gate() {
  Gate::Admission admission = gate().admit(host_, loop().now());
  subscriber_ = std::move(admission.subscriber);
  standing_ = std::max(standing_, admission.standing);
  if (const Millis wait = subscriber_ ? subscriber_->work.wait(loop().now()) : 0; wait > 0) {
    // A new link must be no way around the wait, and yet a neighbour has to be able to resume and to move.
    large_frames_from_ = loop().now() + wait;
    work_.forgo_burst(loop().now());
  }
  return standing_ != Standing::shut_out;
}

void Link::attach(LinkSet& links) {
  links_ = &links;
  loop().assert_in_loop_thread();
  links.links_.insert(shared_from_this());
  enter_loop(loop());
  last_heard_ = loop().now();
  resting_ = false;
  timer_.start(loop(), patience_ms());
  if (is_held()) rest(held_until_ - loop().now());
  read_when_ready();
}

void Link::announce(const char* door, std::string_view in_words) {
  door_ = door;
  ++links_->traffic_.links[door];
  const int online = ++links_->online_;
  log::info("{} connected over {}; {} online", address(), in_words, online);
}

void Link::note_frame(std::size_t bytes) {
  has_spoken_ = true;
  last_heard_ = loop().now();
  if (bytes > large_frame_bytes) hold(large_frames_from_ - loop().now());
}

Millis Link::patience_ms() const {
  const LinkLimits& limits = links_->limits_;
  return has_spoken_ ? limits.timeout_ms : std::min(limits.timeout_ms, limits.hello_timeout_ms);
}

void Link::allow_silence() {
  silence_allowed_ = true;
  keep_alive(links_->limits_.timeout_ms);
}

template <class Work>
void Link::run_timed(const Work& work) {
  // A link's input is handled only straight from the loop. The links share one read buffer and one stopwatch.
  PARLOR_ASSERT(!links_->handling_input_);
  links_->handling_input_ = true;
  std::optional<Stopwatch>& stopwatch = links_->stopwatch_;
  if (subscriber_) stopwatch.emplace(loop());
  guard(work);
  if (stopwatch) charge({.cpu_ns = stopwatch->lap()});
  stopwatch.reset();
  links_->handling_input_ = false;
}

void Link::defer(Loop::Task task) {
  loop().defer([self = shared_from_this(), task = std::move(task)] {
    if (self->open()) self->run_timed(task);
  });
}

void Link::move_to(LinkSet& destination, Loop::Task then) {
  if (&destination == links_) return defer(std::move(then));
  loop().at_iteration_end([self = shared_from_this(), &destination, then = std::move(then)] {
    if (!self->open()) return;
    if (self->proceed_posted_ && std::erase(self->links_->heavy_links_, self) > 0) {
      self->proceed_posted_ = false;
      self->owes_proceed_ = true;
    }
    if (self->flush_scheduled_ || self->proceed_posted_) {  // nothing may stay behind on this loop
      return self->loop().post([self, &destination, then] { self->move_to(destination, then); });
    }
    self->leave_loop();
    self->awaiting_read_ = self->awaiting_write_ = self->owes_read_ = false;
    self->timer_.stop();
    self->links_->links_.erase(self);
    self->loop().hand_to(destination.loop(), [self, &destination, then] {
      self->attach(destination);
      if (self->backlog() > 0) self->schedule_flush();
      if (self->owes_proceed_) self->proceed_next_turn();
      if (destination.stopped_) return self->close(*destination.stopped_);
      self->guard(then);
    });
  });
}

void Link::pause_reading(bool paused) {
  loop().assert_in_loop_thread();
  if (std::exchange(paused_, paused) == paused) return;
  last_heard_ = loop().now();
  read_when_ready();
}

void Link::read_when_ready() {
  const bool wanted = open() ? !paused_ && !resting_ : phase_ == Phase::closing;
  if (wanted && !std::exchange(awaiting_read_, true)) await_readable();
}

void Link::on_readable() {
  loop().assert_in_loop_thread();
  if (open() && must_give_way()) {
    owes_read_ = true;
    return proceed_next_turn();
  }
  requests_in_turn_ = 0;
  run_timed([this] { read_input(); });
}

void Link::read_input() {
  awaiting_read_ = false;
  if (phase_ == Phase::closed || (open() && (paused_ || resting_))) return;
  std::span<char> buffer = links_->read_buffer_;
  if (is_heavy()) buffer = buffer.first(heavy_read_bytes);

  const Transfer read = read_some(buffer);
  if (read.may_still_listen && open() && protocol_->busy()) return rest(half_closed_poll_ms);
  if (!read.end.empty()) return destroy({dropped, read.end});
  // A closing link still reads, since closing a socket with input unread would reset it and lose the goodbye.
  if (open()) count_input(1, max_reads_per_second);
  if (open() && read.bytes > 0) {
    count_input(static_cast<std::int64_t>(read.bytes), links_->limits_.input_bytes_per_second);
    links_->traffic_.received_bytes += static_cast<std::int64_t>(read.bytes);
    deliver(buffer.first(read.bytes));
  }
  read_when_ready();
}

void Link::deliver(std::span<char> bytes) {
  if (may_be_silent()) last_heard_ = loop().now();  // a frame has its full time from its first byte
  std::span<char> unused = input_.empty() ? bytes : input_.append(bytes.data(), bytes.size());
  unused = unused.subspan(protocol_->receive(unused));
  if (next_protocol_ && !failed_) {
    protocol_ = std::move(next_protocol_);
    unused = unused.subspan(protocol_->receive(unused));
  }
  if (unused.size() != input_.size()) std::string(unused.begin(), unused.end()).swap(input_);
}

void Link::count_input(std::int64_t count, std::int64_t per_second) {
  if (!subscriber_) return;
  const Millis now = loop().now();
  paid_until_us_ = std::max(paid_until_us_, now * 1000) + count * 1'000'000 / per_second;
  hold(paid_until_us_ / 1000 - now - burst_ms);
}

void Link::count_request() { count_input(1, links_->limits_.requests_per_second); }

void Link::charge(const Cost& cost) {
  loop().assert_in_loop_thread();
  if (!subscriber_) return;
  const std::int64_t links = subscriber_.use_count() - 1;
  const Millis wait = work_.charge(cost, subscriber_->work, links, loop().now());
  if (is_heavy()) links_->rest_heavy(cost.cpu_ns);
  hold(has_spoken_ ? wait : std::min(wait, longest_hold_before_hello_ms));
}

/// A hold is never cut short, so the timer that ends it cannot be missed.
void Link::hold(Millis duration) {
  if (duration <= 0 || !open() || loop().now() + duration <= held_until_) return;
  if (!is_held()) ++links_->traffic_.holds;
  held_until_ = loop().now() + duration;
  rest(duration);
}

void Link::rest(Millis duration) {
  resting_ = true;
  timer_.start(loop(), duration);
}

bool Link::is_heavy() const { return subscriber_ && work_.is_heavy(subscriber_->work, loop().now()); }

bool Link::must_give_way() const { return is_heavy() && links_->heavy_link_in_turn_ != this; }

bool Link::admit_request() {
  loop().assert_in_loop_thread();
  std::optional<Stopwatch>& stopwatch = links_->stopwatch_;
  if (stopwatch && requests_in_turn_ > 0) charge({.cpu_ns = stopwatch->lap()});
  if (is_held() || backlog() > output_limit() / 2) {
    owes_proceed_ = true;
    return false;
  }
  const bool floods = is_heavy() || paid_until_us_ / 1000 - loop().now() > flood_ms;
  if (must_give_way() || requests_in_turn_ >= (floods ? 1 : max_requests_in_turn)) {
    proceed_next_turn();
    return false;
  }
  ++requests_in_turn_;
  count_request();
  return true;
}

void Link::proceed_next_turn() {
  owes_proceed_ = false;
  if (std::exchange(proceed_posted_, true)) return;
  if (is_heavy()) return links_->queue_heavy(shared_from_this());
  loop().post([self = shared_from_this()] { self->proceed(); });
}

void Link::proceed() {
  proceed_posted_ = false;
  requests_in_turn_ = 0;
  run_timed([this] {
    if (open()) protocol_->proceed();
    if (std::exchange(owes_read_, false)) read_input();
  });
}

bool Link::takes_output() {
  loop().assert_in_loop_thread();
  if (open() && std::cmp_greater(backlog(), links_->limits_.max_output_bytes / 16)) {
    count_unread(backlog());
    if (backlog() > output_limit()) overflowed_ = true, schedule_flush();
  }
  return open() && !overflowed_;
}

std::string& Link::output() {
  loop().assert_in_loop_thread();
  if (!flush_scheduled_) {
    if (output_.empty()) output_.reserve(first_output_capacity);
    schedule_flush();
  }
  return output_;
}

bool Link::congested() const { return awaiting_write_ && backlog() > output_limit() / 16; }

void Link::schedule_flush() {
  if (phase_ == Phase::closed || std::exchange(flush_scheduled_, true)) return;
  // A bare pointer keeps this free of allocation. It is safe because destroy() lets go through the same queue.
  loop().at_iteration_end([this] { guard([this] { flush(); }); });
}

void Link::flush() {
  if (phase_ != Phase::closed) protocol_->seal();
  flush_scheduled_ = false;
  if (phase_ != Phase::closed && !awaiting_write_) write_backlog();
  if (phase_ != Phase::closed) judge_unread();
}

void Link::judge_unread() {
  count_unread(backlog());
  if (overflowed_ || backlog() > output_limit()) close({"slow_reader", "too much output was left unread"});
}

void Link::count_unread(std::size_t bytes) {
  if (bytes == counted_unread_) return;
  gate().unread_output_bytes += static_cast<std::int64_t>(bytes) - counted_unread_;
  counted_unread_ = static_cast<std::uint32_t>(bytes);
}

std::size_t Link::output_limit() const {
  const LinkLimits& limits = links_->limits_;
  return limits.max_output_bytes / (gate().unread_output_bytes > limits.max_total_output_bytes ? 16 : 1);
}

void Link::on_writable() {
  loop().assert_in_loop_thread();
  awaiting_write_ = false;
  if (phase_ == Phase::closed) return;
  owes_proceed_ = true;
  guard([this] {
    protocol_->seal();
    write_backlog();
  });
  if (phase_ != Phase::closed) count_unread(backlog());
}

void Link::write_backlog() {
  if (backlog() > 0) {
    const Transfer sent = write_some(std::string_view(output_).substr(written_));
    if (!sent.end.empty()) return destroy({dropped, sent.end});
    written_ += static_cast<std::uint32_t>(sent.bytes);
    links_->traffic_.sent_bytes += static_cast<std::int64_t>(sent.bytes);
    if (paused_ && sent.bytes > 0) last_heard_ = loop().now();
    if (phase_ == Phase::closing && sent.bytes > 0) timer_.start(loop(), linger_ms);
  }
  if (backlog() > 0) {
    if (written_ > backlog()) output_.erase(0, std::exchange(written_, 0));
    awaiting_write_ = true;
    return await_writable();
  }
  release(output_);
  written_ = 0;
  if (phase_ == Phase::closing) finish_writing();
  if (owes_proceed_) proceed_next_turn();
}

void Link::on_timer() {
  if (!open()) return destroy({});
  judge_unread();  // the limit may have fallen since the last output
  if (!open()) return;
  // The silence was ours, unless we stopped reading because the client did. No hello is held back for long.
  if ((std::exchange(resting_, false) && has_spoken_) || (paused_ && !awaiting_write_)) last_heard_ = loop().now();
  if (may_be_silent()) last_heard_ = loop().now();
  const Millis left = last_heard_ + patience_ms() - loop().now();
  if (left <= 0) return close({"timeout", fmt::format("no whole frame arrived in {} ms", patience_ms())});
  if (is_held()) return rest(held_until_ - loop().now());
  if (owes_proceed_) proceed_next_turn();
  timer_.start(loop(), left);
  read_when_ready();
}

void Link::close(const Refusal& reason) {
  loop().assert_in_loop_thread();
  if (!open()) return;
  guard([&] { protocol_->say_goodbye(reason); });
  if (!open()) return;
  retire(reason);
  schedule_flush();
  timer_.start(loop(), linger_ms);
  read_when_ready();
}

void Link::on_exception() {
  if (!catches_exceptions()) throw;
  loop().assert_in_loop_thread();
  if (std::exchange(failed_, true)) return;
  log_connection_exception(address());
  if (phase_ != Phase::closed) destroy({"internal_error", "the server failed while it served this connection"});
}

void Link::retire(const Refusal& reason) {
  phase_ = Phase::closing;
  if (door_) {
    --links_->traffic_.links[door_];
    const int online = --links_->online_;
    log::info("{} left ({}: {}); {} online", address(), reason.code, reason.message, online);
  }
  loop().defer([self = shared_from_this()] {
    // There is no protocol if its factory threw.
    if (self->protocol_) self->guard([&] { self->protocol_->closed(); });
  });
}

void Link::destroy(const Refusal& reason) {
  if (open()) retire(reason);
  phase_ = Phase::closed;
  timer_.stop();
  close_socket();
  count_unread(0);
  loop().at_iteration_end([self = shared_from_this()] { self->links_->links_.erase(self); });
}

}  // namespace parlor::net
