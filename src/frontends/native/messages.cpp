#include "frontends/native/messages.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/endian/conversion.hpp>

#include "base/json.h"
#include "base/text.h"

namespace parlor::native {
namespace {

session::Seq checked_seq(std::int64_t seen) {
  if (seen < 0 || seen > session::max_seq) throw BadValue("seen: expected a number from 0 to 2^53");
  return seen;
}

bool is_secret(std::string_view key) {
  constexpr std::array<std::string_view, 5> secret_words{"resume", "token", "password", "hand", "cards"};
  return std::ranges::any_of(secret_words, [key](std::string_view word) { return boost::iends_with(key, word); });
}

/// After the name of an `auth` route, only `name` is shown, because a client may send its password under a wrong key.
void write_masked(Writer& out, Node node, bool signs_in = false) {
  if (node.kind() == Kind::list) {
    Cursor items = node.items();
    out.list(items.left());
    while (items) {
      const Node item = items.next();
      write_masked(out, item, signs_in);
      signs_in = signs_in || (item.kind() == Kind::text && item.text().starts_with("auth"));
    }
  } else if (node.kind() == Kind::map) {
    Cursor entries = node.entries();
    out.map(entries.left() / 2);
    while (entries) {
      const std::string_view key = entries.next().text();
      const Node value = entries.next();
      out.text(key);
      if (is_secret(key)) {
        out.text("***");
      } else {
        write_masked(out, value, signs_in && key != "name");
      }
    }
  } else if (signs_in) {
    out.text("***");
  } else {
    out.value(node);
  }
}

template <class Write>
Data envelope(int kind, std::size_t items, std::size_t payload_bytes, Write write) {
  constexpr std::size_t room_for_the_rest = 32;
  std::string encoded;
  encoded.reserve(payload_bytes + room_for_the_rest);
  write(Writer(encoded).list(1 + items).integer(kind));
  return Data(std::move(encoded));
}

}  // namespace

ClientMessage parse(Node message) {
  Cursor items = message.items();
  switch (items.next().integer()) {
    case 0: {
      auto hello = decode<Hello>(items.next());
      if (hello.seen) checked_seq(*hello.seen);
      return hello;
    }
    case 1: return Call{items.next().integer(), items.next().text(), items.next()};
    case 2: return Notify{items.next().text(), items.next()};
    case 3: return Ping{checked_seq(items.next().integer()), items.next()};
    case 4: return OpenChannel{};
    case 5: return RepeatedNotifies{items.next().text(), items.next().integer(), items.next().items()};
    case 6: return TickAcknowledgement{items.next().integer(), items.next().integer()};
    default: throw BadValue("the first item must be 0 (hello), 1 (call), 2 (notify), 3 (ping), or 4 to 6 (for UDP)");
  }
}

std::string describe(Node message) {
  constexpr std::size_t max_bytes = 500;
  std::string masked;
  Writer out(masked);
  write_masked(out, message);
  const std::string json = to_json(Node(masked));
  return json.size() > max_bytes ? json.substr(0, max_bytes) + "..." : json;
}

Data welcome_message(const Welcome& welcome) {
  return envelope(0, 1, 0, [&](Writer& out) { out.value(encode(welcome).node()); });
}

Data reply_message(session::Seq seq, const session::Reply& reply) {
  const Data& data = reply.outcome.data;
  return envelope(1, 4, data.size(), [&](Writer& out) {
    out.integer(seq).integer(reply.call);
    if (reply.outcome.refused) {
      out.value(data.node()).null();
    } else {
      out.null().value(data.node());
    }
  });
}

Data push_message(session::Seq seq, const Notice& notice) {
  return envelope(2, 3, notice.data.size(), [&](Writer& out) {
    out.integer(seq).text(boost::describe::enum_to_string(notice.topic, "")).value(notice.data.node());
  });
}

Data pong_message(Node stamp, Millis now) {
  return envelope(3, 2, 0, [&](Writer& out) { out.value(stamp).integer(now); });
}

Data bye_message(const Refusal& reason) {
  return envelope(4, 2, 0, [&](Writer& out) { out.text(reason.code).text(reason.message); });
}

Data channel_message(const net::Channel::Secrets& secrets, const net::Endpoint& address) {
  std::array<std::uint8_t, sizeof secrets.id> id{};
  boost::endian::store_little_u64(id.data(), secrets.id);
  const bool has_host = !address.host.empty();
  const bool has_port = address.port != 0;
  return envelope(5, 1, 0, [&](Writer& out) {
    out.map(3 + (has_host ? 1 : 0) + (has_port ? 1 : 0));
    out.text("id").bytes(chars_of(id));
    out.text("client_key").bytes(chars_of(secrets.client_key));
    out.text("server_key").bytes(chars_of(secrets.server_key));
    if (has_host) out.text("host").text(address.host);
    if (has_port) out.text("port").integer(address.port);
  });
}

void write_unreliable_push(Writer& out, std::int64_t after, const Notice& notice) {
  out.list(4).integer(6).integer(after);
  out.text(boost::describe::enum_to_string(notice.topic, "")).value(notice.data.node());
}

void write_repeated_frames(Writer& out, std::int64_t after, std::int64_t first, std::span<const NoticePtr> frames) {
  out.list(4).integer(7).integer(after).integer(first).list(frames.size());
  for (const NoticePtr& frame : frames) out.value(frame->data.node());
}

}  // namespace parlor::native
