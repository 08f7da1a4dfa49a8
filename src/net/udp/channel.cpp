#include "net/udp/channel.h"

#include <algorithm>

#include "base/assert.h"
#include "base/inspect.h"
#include "base/text.h"

namespace parlor::net {
namespace {

enum PayloadKind { messages_payload, challenge_payload, part_payload };

constexpr Millis max_report_age_ms = 250;
constexpr Millis answer_after_ms = 40;
constexpr Millis outage_ms = 1000;

}  // namespace

Channel::Channel(ChannelSet& set, Link& link, Receiver& receiver, Secrets& secrets)
    : set_(&set), link_(link), receiver_(receiver), cipher_(make_cipher(secrets)) {}

Channel::~Channel() {
  if (set_) set_->remove(cipher_.id());
}

Cipher Channel::make_cipher(Secrets& secrets) {
  set_->entropy_.fill(secrets.client_key);
  set_->entropy_.fill(secrets.server_key);
  secrets.id = set_->add(*this);
  return {secrets.id, secrets.server_key, secrets.client_key};
}

bool Channel::works() const { return path_ && newest_reported_ > 0 && now() - reported_at_ <= max_report_age_ms; }

void Channel::receive(const platform::Path& path, std::string_view datagram) {
  DatagramCounts& counts = set_->counts_;
  if (!link_.takes_datagrams()) {
    ++counts.throttled;
    return;
  }
  if (cipher_.is_replay(datagram)) {
    ++counts.replayed;
    return;
  }
  // Anyone can send a forgery, so the link is charged only from here on.
  const std::uint64_t newest_before = cipher_.newest();
  std::array<char, Cipher::max_payload_bytes> buffer;
  const std::optional<std::string_view> payload = cipher_.open(datagram, buffer);
  if (!payload) {
    ++counts.forged;
    return;
  }
  ++counts.received;
  counts.received_bytes += std::ssize(datagram);

  const auto handle = [&] {
    try {
      read_payload(path, *payload);
    } catch (const BadValue& error) {
      return link_.close({"malformed", std::string("not a datagram of the protocol: ") + error.what()});
    }
    if (path != path_) challenge(path, datagram.size(), cipher_.newest() > newest_before);
    if (path_ && now() - sent_at_ >= answer_after_ms) request_send();
  };
  link_.handle_datagram(datagram.size(), std::cref(handle));
}

void Channel::read_payload(const platform::Path& path, std::string_view payload) {
  if (!is_one_value(payload)) throw BadValue("a payload is one MessagePack list");
  Cursor items = Node(payload).items();
  const std::int64_t kind = items.next().integer();
  if (kind == challenge_payload) return check_response(path, items.next().bytes());
  if (kind != messages_payload) throw BadValue("a client's payload starts with 0 or 1");
  const std::int64_t newest = items.next().integer();
  note_report(newest, items.next().integer());
  const std::int64_t taken = items.next().integer();
  receiver_.on_payload(taken, items);
}

void Channel::note_report(std::int64_t newest, std::int64_t received) {
  if (received < 0 || received > newest || std::cmp_greater(newest, cipher_.sealed()))
    throw BadValue("it reports more datagrams than were sent");
  if (newest <= newest_reported_) return;
  // What was lost while UDP was blocked says nothing about the rate that the network can carry.
  if (now() - reported_at_ > outage_ms) back_off_.restart(newest, received);
  back_off_.note_report(newest, received);
  newest_reported_ = newest;
  reported_at_ = now();
}

/// A client can put any sender's address on its datagrams, so it could otherwise aim its ticks at a victim.
void Channel::challenge(const platform::Path& path, std::size_t received_bytes, bool is_newest) {
  if (!candidate_ || candidate_->path != path) {
    if (!is_newest) return;
    candidate_ = std::make_unique<Candidate>(Candidate{path});
    set_->entropy_.fill(candidate_->token);
  }
  std::string payload;
  Writer(payload).list(2).integer(challenge_payload).bytes(chars_of(candidate_->token));
  const std::size_t size = payload.size() + Cipher::overhead_bytes;
  candidate_->credit_bytes += received_bytes;
  if (candidate_->credit_bytes < size) return;
  candidate_->credit_bytes -= size;
  seal_and_send(path, payload);
}

void Channel::check_response(const platform::Path& path, std::string_view token) {
  if (!candidate_ || candidate_->path != path || token != chars_of(candidate_->token)) return;
  path_ = path;
  candidate_.reset();
}

void Channel::request_send() {
  if (!std::exchange(is_send_requested_, true)) set_->request_send(cipher_.id());
}

void Channel::run_requested_send() {
  is_send_requested_ = false;
  if (link_.open()) link_.guard([this] { receiver_.on_send_due(); });
}

Writer Channel::begin(std::int64_t taken, std::size_t messages) {
  set_->payload_.clear();
  Writer out(set_->payload_);
  out.list(4 + messages).integer(messages_payload);
  out.unsigned_integer(cipher_.newest()).unsigned_integer(cipher_.opened()).integer(taken);
  return out;
}

void Channel::send() {
  sent_at_ = now();
  const std::string_view payload = set_->payload_;
  if (payload.size() > Cipher::max_payload_bytes) return send_in_parts(payload);
  seal_and_send(path_.value(), payload);
}

void Channel::send_in_parts(std::string_view payload) {
  constexpr std::size_t max_parts = 8;
  constexpr std::size_t part_bytes = Cipher::max_payload_bytes - 8;  // The rest is for the part's own numbers.
  const std::size_t count = (payload.size() + part_bytes - 1) / part_bytes;
  PARLOR_ASSERT(count <= max_parts);
  std::string part;
  for (std::size_t index = 0; index < count; ++index) {
    part.clear();
    Writer out(part);
    out.list(4).integer(part_payload).unsigned_integer(index).unsigned_integer(count);
    out.bytes(payload.substr(index * part_bytes, part_bytes));
    seal_and_send(path_.value(), part);
  }
}

void Channel::seal_and_send(const platform::Path& path, std::string_view payload) {
  std::array<char, platform::max_datagram_bytes> datagram;
  set_->send(path, {datagram.data(), cipher_.seal(payload, datagram)});
}

}  // namespace parlor::net
