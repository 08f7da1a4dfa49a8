#include "udp/client_end.h"

#include <algorithm>
#include <boost/endian/conversion.hpp>

#include "base/inspect.h"
#include "base/text.h"

namespace parlor::udp {
namespace {

using net::Cipher;

enum PayloadKind { messages_payload, challenge_payload, part_payload };
enum ClientKind { open_kind = 4, repeated_notifies_kind, acknowledgement_kind };
enum ServerKind { push_kind = 2, grant_kind = 5, unreliable_push_kind, repeated_frames_kind };

constexpr Millis max_report_age_ms = 250;
constexpr std::size_t max_items = 128;
constexpr std::size_t max_item_bytes = Cipher::max_payload_bytes - 64;  // The rest is for the payload's numbers.

bool is_room_push(std::string_view topic) {
  return topic == "view" || topic == "patch" || topic == "tick" || topic == "frame" || topic == "left";
}

std::span<const unsigned char> bytes_in(Node grant, std::string_view key, std::size_t size) {
  const std::optional<Node> value = grant.find(key);
  if (!value || value->bytes().size() != size) throw BadValue("a channel lacks its id or a key");
  return bytes_of(value->bytes());
}

net::ChannelKey key_in(Node grant, std::string_view name) {
  net::ChannelKey key{};
  std::ranges::copy(bytes_in(grant, name, key.size()), key.begin());
  return key;
}

}  // namespace

void ClientEnd::open() {
  if (std::exchange(has_asked_, true)) return;
  std::string message;
  Writer(message).list(1).integer(open_kind);
  owner_.send_on_link(message);
}

bool ClientEnd::works() const { return newest_reported_ > 0 && owner_.now() - reported_at_ <= max_report_age_ms; }

bool ClientEnd::receive_from_link(Node message) {
  Cursor items = message.items();
  const std::int64_t kind = items.next().integer();
  if (kind == grant_kind) {
    take_grant(items.next());
    return true;
  }
  if (kind != push_kind) return take_message(message);
  items.next();
  if (is_room_push(items.next().text())) ++room_pushes_;
  return false;
}

void ClientEnd::take_grant(Node grant) {
  if (!has_asked_ || cipher_) throw BadValue("a channel has come that was not asked for");
  cipher_.emplace(boost::endian::load_little_u64(bytes_in(grant, "id", sizeof(net::ChannelId)).data()),
                  key_in(grant, "client_key"), key_in(grant, "server_key"));
  if (const std::optional<Node> port = grant.find("port")) port_ = static_cast<std::uint16_t>(port->integer());
  reported_at_ = owner_.now();
  send();
}

void ClientEnd::receive_datagram(std::string_view datagram) {
  if (!cipher_ || datagram.size() < Cipher::overhead_bytes || datagram.size() > platform::max_datagram_bytes) return;
  if (cipher_->is_replay(datagram)) return;
  std::array<char, Cipher::max_payload_bytes> buffer;
  if (const std::optional<std::string_view> payload = cipher_->open(datagram, buffer))
    read_payload(*payload, boost::endian::load_little_u64(bytes_of(datagram).data() + sizeof(net::ChannelId)));
}

void ClientEnd::read_payload(std::string_view payload, std::uint64_t sequence) {
  if (!is_one_value(payload)) throw BadValue("a payload is not one value");
  Cursor items = Node(payload).items();
  const std::int64_t kind = items.next().integer();
  if (kind == challenge_payload) return owner_.send_datagram(seal(payload));
  if (kind == part_payload) return take_part(items, sequence);
  if (kind != messages_payload) throw BadValue("a payload is of an unknown kind");

  const std::int64_t newest = items.next().integer();
  note_report(newest, items.next().integer());
  const std::int64_t taken = items.next().integer();
  for (; first_item_ <= taken && !items_.empty(); ++first_item_) items_.pop_front();
  while (items) {
    if (!take_message(items.next())) throw BadValue("a datagram has a message of an unknown kind");
  }
}

void ClientEnd::take_part(Cursor part, std::uint64_t sequence) {
  constexpr std::uint64_t max_parts = 8;
  const std::uint64_t index = part.next().unsigned_integer();
  const std::uint64_t count = part.next().unsigned_integer();
  if (index >= count || count > max_parts) throw BadValue("a part's numbers are out of range");
  if (sequence - index < parts_.first_sequence) return;
  if (sequence - index > parts_.first_sequence) parts_ = {sequence - index, std::vector<std::string>(count)};
  if (count != parts_.bytes.size()) throw BadValue("two parts disagree about their count");
  parts_.bytes[index] = part.next().bytes();
  if (std::ranges::any_of(parts_.bytes, &std::string::empty)) return;
  std::string whole;
  for (const std::string& bytes : parts_.bytes) whole += bytes;
  read_payload(whole, sequence);
}

void ClientEnd::note_report(std::int64_t newest, std::int64_t received) {
  if (received > newest || std::cmp_greater(newest, cipher_.value().sealed()))
    throw BadValue("the server reports more datagrams than were sent");
  if (newest <= newest_reported_) return;
  if (!works()) back_off_.restart(newest, received);
  back_off_.note_report(newest, received);
  newest_reported_ = newest;
  reported_at_ = owner_.now();
}

/// Returns false if the message is not one that can come on both transports.
bool ClientEnd::take_message(Node message) {
  Cursor items = message.items();
  const std::int64_t kind = items.next().integer();
  if (kind != unreliable_push_kind && kind != repeated_frames_kind) return false;
  if (items.next().integer() != room_pushes_) return true;
  if (kind == repeated_frames_kind) {
    const std::int64_t first = items.next().integer();
    take_frames(first, items.next().items());
    return true;
  }
  const std::string_view topic = items.next().text();
  const Node data = items.next();
  if (topic != "tick" || data.items().next().integer() > owner_.room_tick()) owner_.take_push(topic, data);
  return true;
}

void ClientEnd::take_frames(std::int64_t first, Cursor frames) {
  for (std::int64_t number = first; frames; ++number) {
    const Node frame = frames.next();
    if (number != taken_frames_ + 1) continue;
    ++taken_frames_;
    owner_.take_push("frame", frame);
  }
}

void ClientEnd::repeat(std::string_view route, Node data) {
  items_.push_back({std::string(route), Data(data)});
  if (!works() || items_.size() == max_items) return finish_on_link();
  if (back_off_.allows_send(owner_.now() - sent_at_)) send();
}

void ClientEnd::finish_on_link() {
  for (const std::string& message : item_messages()) owner_.send_on_link(message);
  first_item_ += std::ssize(items_);
  items_.clear();
}

void ClientEnd::keep_alive() {
  constexpr Millis max_idle_ms = 50;
  constexpr Millis outage_ms = 2000;
  constexpr Millis max_idle_in_outage_ms = 250;
  if (!cipher_) return;
  const bool is_out = owner_.now() - reported_at_ > max_report_age_ms + outage_ms;
  if (owner_.now() - sent_at_ >= (is_out ? max_idle_in_outage_ms : max_idle_ms)) send();
}

/// Returns one message for each run of items with the same route.
std::vector<std::string> ClientEnd::item_messages() const {
  std::vector<std::string> messages;
  for (auto item = items_.begin(); item != items_.end();) {
    const auto end = std::find_if(item, items_.end(), [&](const Item& later) { return later.route != item->route; });
    Writer out(messages.emplace_back());
    out.list(4).integer(repeated_notifies_kind).text(item->route).integer(first_item_ + (item - items_.begin()));
    out.list(end - item);
    for (; item != end; ++item) out.value(item->data.node());
  }
  return messages;
}

void ClientEnd::send() {
  std::vector<std::string> messages = item_messages();
  std::size_t bytes = 0;
  for (const std::string& message : messages) bytes += message.size();
  if (!works() || bytes > max_item_bytes) {
    finish_on_link();
    messages.clear();
  }
  if (const std::optional<std::int64_t> tick = owner_.room_tick())
    Writer(messages.emplace_back()).list(3).integer(acknowledgement_kind).integer(room_pushes_).integer(*tick);
  std::string payload = begin_payload(messages.size());
  for (const std::string& message : messages) payload += message;
  sent_at_ = owner_.now();
  owner_.send_datagram(seal(payload));
}

std::string ClientEnd::begin_payload(std::size_t messages) const {
  std::string payload;
  Writer out(payload);
  out.list(4 + messages).integer(messages_payload);
  out.unsigned_integer(cipher_.value().newest()).unsigned_integer(cipher_.value().opened()).integer(taken_frames_);
  return payload;
}

std::string ClientEnd::seal(std::string_view payload) {
  std::string datagram(payload.size() + Cipher::overhead_bytes, '\0');
  cipher_.value().seal(payload, datagram);
  return datagram;
}

}  // namespace parlor::udp
