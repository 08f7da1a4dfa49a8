#include "cli/loadtest/client.h"

#include "base/inspect.h"
#include "base/length_prefix.h"

namespace parlor::loadtest {
namespace {

enum class Sent { hello, call, notify, ping };
enum class Received { welcome, reply, push, pong, bye };

constexpr std::size_t max_frame_bytes = 1 << 20;
constexpr int messages_between_pings = 64;

struct Timeouts {
  Millis heartbeat_ms = 0;
  Millis timeout_ms = 0;
};
PARLOR_FIELDS(Timeouts, heartbeat_ms, timeout_ms)

template <class... Fields>
std::string message_of(Sent kind, const Fields&... fields) {
  std::string message;
  Writer out(message);
  out.list(1 + sizeof...(fields)).integer(static_cast<int>(kind));
  (out.value(encode(fields).node()), ...);
  return message;
}

}  // namespace

Client::Client(net::Dialer& dialer, const std::optional<std::string>& version, OnPush on_push, OnLoss on_loss)
    : dialer_(dialer),
      on_push_(std::move(on_push)),
      on_loss_(std::move(on_loss)),
      connection_(dialer.dial(*this)),
      last_heard_(dialer.now()),
      heartbeat_timer_([this] {
        if (dialer_.now() - last_heard_ >= timeout_ms_)
          return on_closed({"timeout", fmt::format("the server said nothing for {} ms", timeout_ms_)});
        ping();
      }) {
  send(message_of(Sent::hello, args("protocol", 1, "version", version, "patches", "compact")));
  heartbeat_timer_.start(dialer_, timeout_ms_);
}

void Client::call(std::string_view route, const Data& arguments, OnReply on_reply) {
  send(message_of(Sent::call, ++last_call_, route, arguments));
  unanswered_.push_back(std::move(on_reply));
}

void Client::notify(std::string_view route, const Data& data) { send(message_of(Sent::notify, route, data)); }

void Client::hang_up() {
  if (connection_) std::exchange(connection_, nullptr)->close();
  heartbeat_timer_.stop();
}

void Client::send(std::string_view message) {
  std::string frame(length_prefix_size, '\0');
  boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(frame.data()),
                                  static_cast<std::uint32_t>(message.size()));
  if (connection_) connection_->send(frame.append(message));
}

void Client::on_data(std::string_view bytes) {
  last_heard_ = dialer_.now();
  std::string_view rest = input_.append(bytes);
  try {
    while (const auto size = connection_ ? prefixed_size(rest, 1, max_frame_bytes) : std::nullopt) {
      const std::string_view message = rest.substr(length_prefix_size, *size - length_prefix_size);
      if (const auto flaw = inspect(message)) throw BadValue(std::string(flaw->cause));
      handle(Node(message));
      rest.remove_prefix(*size);
    }
  } catch (const BadValue& error) {
    on_closed({"malformed", error.what()});
  }
  input_.erase(0, input_.size() - rest.size());
}

void Client::on_closed(const Refusal& reason) {
  hang_up();
  on_loss_(reason);
}

void Client::handle(Node message) {
  Cursor fields = message.items();
  switch (static_cast<Received>(fields.next().integer())) {
    case Received::welcome: {
      const auto timeouts = decode<Timeouts>(fields.next());
      heartbeat_ms_ = timeouts.heartbeat_ms;
      timeout_ms_ = timeouts.timeout_ms;
      return heartbeat_timer_.start(dialer_, heartbeat_ms_);
    }
    case Received::reply: acknowledge(fields.next().integer()); return take_reply(fields);
    case Received::push: {
      acknowledge(fields.next().integer());
      const std::string_view topic = fields.next().text();
      return on_push_(topic, fields.next());
    }
    case Received::pong: return;
    case Received::bye: {
      const std::string code(fields.next().text());
      return on_closed({code, std::string(fields.next().text())});
    }
  }
}

void Client::take_reply(Cursor fields) {
  const std::int64_t oldest = last_call_ + 1 - std::ssize(unanswered_);
  if (unanswered_.empty() || fields.next().integer() != oldest) throw BadValue("a reply came out of order");
  const OnReply on_reply = std::move(unanswered_.front());
  unanswered_.pop_front();
  const auto refusal = decode<Verdict>(fields.next());
  on_reply(refusal, fields.next());
}

void Client::acknowledge(std::int64_t seq) {
  if (seq == 0) return;
  seen_ = seq;
  if (seq % messages_between_pings == 0) ping();
}

void Client::ping() {
  send(message_of(Sent::ping, seen_, 0));
  heartbeat_timer_.start(dialer_, heartbeat_ms_);
}

}  // namespace parlor::loadtest
