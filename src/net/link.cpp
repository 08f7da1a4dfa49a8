#include "net/link.h"

#include <algorithm>

#include "base/assert.h"
#include "base/failure.h"
#include "base/log.h"
#include "base/text.h"
#include "net/link_set.h"

namespace parlor::net {
namespace {

// A closing link is dropped if the peer takes no output for this long.
constexpr Millis linger_ms = 3000;
// A client may send this far ahead of the steady rate.
constexpr Millis burst_ms = 4000;
// If a client is further ahead than this, it gets only one request in each iteration.
constexpr Millis flood_ms = 100;
// This is short because the timeout for the hello keeps running during a hold.
constexpr Millis longest_hold_before_hello_ms = 500;
constexpr Millis half_closed_poll_ms = 20;
constexpr int max_requests_in_iteration = 64;
// This limits reads that yield few bytes or none, as TLS reads can.
constexpr int max_reads_per_second = 10'000;
constexpr std::size_t large_frame_bytes = 1000;
constexpr std::size_t first_output_capacity = 1000;
// This is the size of a TLS record, which must be read whole.
constexpr std::size_t heavy_read_bytes = 16 << 10;
constexpr std::size_t max_spare_outputs = 64;

std::string take_output(std::vector<std::string>& spares) {
  std::string buffer;
  if (spares.empty()) {
    buffer.reserve(first_output_capacity);
  } else {
    buffer = std::move(spares.back());
    spares.pop_back();
  }
  return buffer;
}

void give_back_output(std::string buffer, std::vector<std::string>& spares) {
  const bool has_first_capacity = buffer.capacity() / first_output_capacity == 1;
  if (!has_first_capacity || spares.size() == max_spare_outputs) return;
  buffer.clear();
  spares.push_back(std::move(buffer));
}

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

ConnectionLimiter& Link::limiter() const { return links_->limiter_; }

Verdict Link::refusal() const {
  if (limiter().draining) return Refusal{"shutdown", "the server takes no newcomers, as it is about to stop"};
  if (admission_ == AdmissionStatus::admitted) return {};
  if (admission_ == AdmissionStatus::server_full)
    return Refusal{"server_full", "the server has its limit of connections"};
  return Refusal{"too_many_connections", "your address has too many connections; try again in a minute"};
}

void Link::start(LinkSet& links, const ProtocolFactory& make_protocol) {
  PARLOR_ASSERT(links_ == nullptr);
  links_ = &links;
  loop().assert_in_loop_thread();
  if (!forwarded_ && !check_admission()) return close_socket();
  guard([&] {
    attach(links);
    protocol_ = make_protocol(*this);
  });
  if (links.stopped_) close(*links.stopped_);
}

void Link::attribute_to(std::string host) {
  loop().assert_in_loop_thread();
  if (host != host_) port_ = 0;
  host_ = std::move(host);
  if (!check_admission()) close_now(*refusal());
}

bool Link::check_admission() {
  ConnectionLimiter::Admission admission = limiter().admit(host_, loop().now());
  address_usage_ = std::move(admission.address_usage);
  admission_ = std::max(admission_, admission.status);
  if (const Millis wait = address_usage_ ? address_usage_->work.wait(loop().now()) : 0; wait > 0) {
    // A client must not escape the wait by opening a new link. But another player at the same address must still be
    // able to resume and to move.
    large_frames_from_ = loop().now() + wait;
    work_.forgo_burst(loop().now());
  }
  return admission_ != AdmissionStatus::rejected;
}

void Link::attach(LinkSet& links) {
  links_ = &links;
  loop().assert_in_loop_thread();
  links.links_.insert(shared_from_this());
  enter_loop(loop());
  last_active_ = loop().now();
  suspended_ = false;
  timer_.start(loop(), timeout_ms());
  if (is_held()) suspend_reading(held_until_ - loop().now());
  read_when_ready();
}

void Link::count_as_player(const char* frontend, std::string_view description) {
  frontend_ = frontend;
  ++links_->traffic_.links[frontend];
  const int online = ++links_->online_;
  log::info("{} connected over {}; {} online", address(), description, online);
}

void Link::note_frame(std::size_t bytes) {
  has_sent_frame_ = true;
  last_active_ = loop().now();
  if (bytes > large_frame_bytes) hold(large_frames_from_ - loop().now());
}

Millis Link::timeout_ms() const {
  const LinkLimits& limits = links_->limits_;
  return has_sent_frame_ ? limits.timeout_ms : std::min(limits.timeout_ms, limits.hello_timeout_ms);
}

void Link::allow_silence() {
  silence_allowed_ = true;
  keep_alive(links_->limits_.timeout_ms);
}

template <class Work>
void Link::run_input_step(const Work& work) {
  // A link's input is handled only straight from the loop. The links share one read buffer and one stopwatch.
  PARLOR_ASSERT(!links_->handling_input_);
  links_->handling_input_ = true;
  std::optional<Stopwatch>& stopwatch = links_->stopwatch_;
  if (address_usage_) stopwatch.emplace(loop());
  guard(work);
  if (stopwatch) charge({.cpu_ns = stopwatch->lap()});
  stopwatch.reset();
  links_->handling_input_ = false;
}

void Link::defer(Loop::Task task) {
  loop().defer([self = shared_from_this(), task = std::move(task)] {
    if (self->open()) self->run_input_step(task);
  });
}

void Link::move_to(LinkSet& destination, Loop::Task then) {
  if (&destination == links_) return defer(std::move(then));
  loop().at_iteration_end([self = shared_from_this(), &destination, then = std::move(then)] {
    if (!self->open()) return;
    if (self->proceed_scheduled_ && std::erase(self->links_->heavy_links_, self) > 0) {
      self->proceed_scheduled_ = false;
      self->proceed_pending_ = true;
    }
    if (self->flush_scheduled_ || self->proceed_scheduled_) {  // No task of the link may stay behind on this loop.
      return self->loop().post([self, &destination, then] { self->move_to(destination, then); });
    }
    self->leave_loop();
    self->awaiting_read_ = self->awaiting_write_ = self->read_pending_ = false;
    self->timer_.stop();
    self->links_->links_.erase(self);
    self->loop().post_batched(destination.loop(), [self, &destination, then] {
      self->attach(destination);
      if (self->backlog() > 0) self->schedule_flush();
      if (self->proceed_pending_) self->schedule_proceed();
      if (destination.stopped_) return self->close(*destination.stopped_);
      self->guard(then);
    });
  });
}

void Link::pause_reading(bool paused) {
  loop().assert_in_loop_thread();
  if (std::exchange(paused_, paused) == paused) return;
  last_active_ = loop().now();
  read_when_ready();
}

void Link::read_when_ready() {
  const bool wanted = open() ? !paused_ && !suspended_ : phase_ == Phase::closing;
  if (wanted && !std::exchange(awaiting_read_, true)) await_readable();
}

void Link::on_readable() {
  loop().assert_in_loop_thread();
  if (open() && must_yield()) {
    read_pending_ = true;
    return schedule_proceed();
  }
  requests_in_iteration_ = 0;
  run_input_step([this] { read_input(); });
}

void Link::read_input() {
  awaiting_read_ = false;
  if (phase_ == Phase::closed || (open() && (paused_ || suspended_))) return;
  std::span<char> buffer = links_->read_buffer_;
  if (is_heavy()) buffer = buffer.first(heavy_read_bytes);

  const Transfer read = read_some(buffer);
  if (read.half_closed && open() && protocol_->busy()) return suspend_reading(half_closed_poll_ms);
  if (!read.end.empty()) return close_now({dropped, read.end});
  // A closing link still reads. Closing a socket that has unread input would reset it, and the goodbye would be lost.
  if (open()) count_input(1, max_reads_per_second);
  if (open() && read.bytes > 0) {
    count_input(static_cast<std::int64_t>(read.bytes), links_->limits_.input_bytes_per_second);
    links_->traffic_.received_bytes += static_cast<std::int64_t>(read.bytes);
    deliver(buffer.first(read.bytes));
  }
  read_when_ready();
}

void Link::handle_datagram(std::size_t bytes, const Loop::Task& work) {
  loop().assert_in_loop_thread();
  requests_in_iteration_ = 0;
  count_input(1, max_reads_per_second);
  count_input(static_cast<std::int64_t>(bytes), links_->limits_.input_bytes_per_second);
  run_input_step(work);
}

void Link::deliver(std::span<char> bytes) {
  if (may_be_silent()) last_active_ = loop().now();  // A frame's timeout starts at its first byte.
  std::span<char> unused = input_.empty() ? bytes : input_.append(bytes.data(), bytes.size());
  unused = unused.subspan(protocol_->receive(unused));
  if (next_protocol_ && !failed_) {
    protocol_ = std::move(next_protocol_);
    unused = unused.subspan(protocol_->receive(unused));
  }
  if (unused.size() != input_.size()) std::string(unused.begin(), unused.end()).swap(input_);
}

void Link::count_input(std::int64_t count, std::int64_t per_second) {
  if (!address_usage_) return;
  const Millis now = loop().now();
  paid_until_us_ = std::max(paid_until_us_, now * 1000) + count * 1'000'000 / per_second;
  hold(paid_until_us_ / 1000 - now - burst_ms);
}

void Link::count_request() { count_input(1, links_->limits_.requests_per_second); }

void Link::charge(const Cost& cost) {
  loop().assert_in_loop_thread();
  if (!address_usage_) return;
  const std::int64_t links = address_usage_.use_count() - 1;
  const Millis wait = work_.charge(cost, address_usage_->work, links, loop().now());
  if (is_heavy()) links_->delay_heavy(cost.cpu_ns);
  hold(has_sent_frame_ ? wait : std::min(wait, longest_hold_before_hello_ms));
}

/// A hold is never cut short, so the timer that ends it cannot be missed.
void Link::hold(Millis duration) {
  if (duration <= 0 || !open() || loop().now() + duration <= held_until_) return;
  if (!is_held()) ++links_->traffic_.holds;
  held_until_ = loop().now() + duration;
  suspend_reading(duration);
}

void Link::suspend_reading(Millis duration) {
  suspended_ = true;
  timer_.start(loop(), duration);
}

bool Link::is_heavy() const { return address_usage_ && work_.is_heavy(address_usage_->work, loop().now()); }

bool Link::must_yield() const { return is_heavy() && links_->current_heavy_link_ != this; }

bool Link::admit_request() {
  loop().assert_in_loop_thread();
  std::optional<Stopwatch>& stopwatch = links_->stopwatch_;
  if (stopwatch && requests_in_iteration_ > 0) charge({.cpu_ns = stopwatch->lap()});
  if (is_held() || backlog() > output_limit() / 2) {
    proceed_pending_ = true;
    return false;
  }
  const bool is_flooding = is_heavy() || paid_until_us_ / 1000 - loop().now() > flood_ms;
  if (must_yield() || requests_in_iteration_ >= (is_flooding ? 1 : max_requests_in_iteration)) {
    schedule_proceed();
    return false;
  }
  ++requests_in_iteration_;
  count_request();
  return true;
}

void Link::schedule_proceed() {
  proceed_pending_ = false;
  if (std::exchange(proceed_scheduled_, true)) return;
  if (is_heavy()) return links_->queue_heavy(shared_from_this());
  loop().post([self = shared_from_this()] { self->proceed(); });
}

void Link::proceed() {
  proceed_scheduled_ = false;
  requests_in_iteration_ = 0;
  run_input_step([this] {
    if (open()) protocol_->proceed();
    if (std::exchange(read_pending_, false)) read_input();
  });
}

bool Link::takes_output() {
  loop().assert_in_loop_thread();
  if (open() && std::cmp_greater(backlog(), links_->limits_.max_output_bytes / 16)) {
    count_unread(backlog());
    if (backlog() > output_limit()) {
      overflowed_ = true;
      schedule_flush();
    }
  }
  return open() && !overflowed_;
}

std::string& Link::output() {
  loop().assert_in_loop_thread();
  if (!flush_scheduled_) {
    if (output_.empty()) output_ = take_output(links_->spare_outputs_);
    schedule_flush();
  }
  return output_;
}

bool Link::congested() const { return awaiting_write_ && backlog() > output_limit() / 16; }

void Link::schedule_flush() {
  if (phase_ == Phase::closed || std::exchange(flush_scheduled_, true)) return;
  // Capturing a plain pointer avoids an allocation. It is safe because close_now() releases the link through the same
  // queue, after this task.
  loop().at_iteration_end([this] { guard([this] { flush(); }); });
}

void Link::flush() {
  if (phase_ != Phase::closed) protocol_->before_write();
  flush_scheduled_ = false;
  if (phase_ != Phase::closed && !awaiting_write_) write_backlog();
  if (phase_ != Phase::closed) check_unread_output();
}

void Link::check_unread_output() {
  count_unread(backlog());
  if (overflowed_ || backlog() > output_limit()) close({"slow_reader", "too much output was left unread"});
}

void Link::count_unread(std::size_t bytes) {
  if (bytes == counted_unread_) return;
  limiter().unread_output_bytes += static_cast<std::int64_t>(bytes) - counted_unread_;
  counted_unread_ = static_cast<std::uint32_t>(bytes);
}

std::size_t Link::output_limit() const {
  const LinkLimits& limits = links_->limits_;
  return limits.max_output_bytes / (limiter().unread_output_bytes > limits.max_total_output_bytes ? 16 : 1);
}

void Link::on_writable() {
  loop().assert_in_loop_thread();
  awaiting_write_ = false;
  if (phase_ == Phase::closed) return;
  proceed_pending_ = true;
  guard([this] {
    protocol_->before_write();
    write_backlog();
  });
  if (phase_ != Phase::closed) count_unread(backlog());
}

void Link::write_backlog() {
  if (backlog() > 0) {
    const Transfer sent = write_some(std::string_view(output_).substr(written_));
    if (!sent.end.empty()) return close_now({dropped, sent.end});
    written_ += static_cast<std::uint32_t>(sent.bytes);
    links_->traffic_.sent_bytes += static_cast<std::int64_t>(sent.bytes);
    if (paused_ && sent.bytes > 0) last_active_ = loop().now();
    if (phase_ == Phase::closing && sent.bytes > 0) timer_.start(loop(), linger_ms);
  }
  if (backlog() > 0) {
    if (written_ > backlog()) output_.erase(0, std::exchange(written_, 0));
    awaiting_write_ = true;
    return await_writable();
  }
  give_back_output(std::exchange(output_, {}), links_->spare_outputs_);
  written_ = 0;
  if (phase_ == Phase::closing) finish_writing();
  if (proceed_pending_) schedule_proceed();
}

void Link::on_timer() {
  if (!open()) return close_now({});
  check_unread_output();  // The limit may have fallen since the last output.
  if (!open()) return;
  // Time in which the server did not read is not counted as the client's silence. There are two exceptions: the server
  // stopped because the client did not read, or the hello is still missing.
  const bool was_suspended = std::exchange(suspended_, false);
  if ((was_suspended && has_sent_frame_) || (paused_ && !awaiting_write_)) last_active_ = loop().now();
  if (may_be_silent()) last_active_ = loop().now();
  const Millis left = last_active_ + timeout_ms() - loop().now();
  if (left <= 0) return close({"timeout", fmt::format("no whole frame arrived in {} ms", timeout_ms())});
  if (is_held()) return suspend_reading(held_until_ - loop().now());
  if (proceed_pending_) schedule_proceed();
  timer_.start(loop(), left);
  read_when_ready();
}

void Link::close(const Refusal& reason) {
  loop().assert_in_loop_thread();
  if (!open()) return;
  guard([&] { protocol_->say_goodbye(reason); });
  if (!open()) return;
  begin_closing(reason);
  schedule_flush();
  timer_.start(loop(), linger_ms);
  read_when_ready();
}

void Link::on_exception() {
  if (!catches_exceptions()) throw;
  loop().assert_in_loop_thread();
  if (std::exchange(failed_, true)) return;
  log_connection_exception(address());
  if (phase_ != Phase::closed) close_now({"internal_error", "the server failed while it served this connection"});
}

void Link::begin_closing(const Refusal& reason) {
  phase_ = Phase::closing;
  if (frontend_) {
    --links_->traffic_.links[frontend_];
    const int online = --links_->online_;
    log::info("{} left ({}: {}); {} online", address(), reason.code, reason.message, online);
  }
  loop().defer([self = shared_from_this()] {
    // There is no protocol if its factory threw.
    if (self->protocol_) self->guard([&] { self->protocol_->closed(); });
  });
}

void Link::close_now(const Refusal& reason) {
  if (open()) begin_closing(reason);
  phase_ = Phase::closed;
  timer_.stop();
  close_socket();
  count_unread(0);
  loop().at_iteration_end([self = shared_from_this()] { self->links_->links_.erase(self); });
}

}  // namespace parlor::net
