#include <cmath>

#include "base/msgpack_reader.h"
#include "parlor/data.h"

namespace parlor {
namespace {

using msgpack::Head;

[[gnu::always_inline]] inline Head head_of(std::string_view encoded) { return *msgpack::read_head(encoded); }

[[gnu::always_inline]] inline Head expect(std::string_view encoded, Kind kind, const char* error_text) {
  const Head head = head_of(encoded);
  if (head.kind != kind) throw BadValue(error_text);
  return head;
}

/// Returns the head of an integer, or of a double that holds one exactly.
[[gnu::always_inline]] inline Head whole_number(std::string_view encoded) {
  const Head head = head_of(encoded);
  if (head.kind == Kind::integer) return head;
  const auto real = std::bit_cast<double>(head.value);
  if (head.kind != Kind::real || real != std::trunc(real) || std::abs(real) > 0x1p53) {
    throw BadValue("expected a whole number");
  }
  return {Kind::integer, static_cast<std::uint64_t>(static_cast<std::int64_t>(real)), head.size, real < 0};
}

}  // namespace

Kind Node::kind() const { return msgpack::forms[static_cast<unsigned char>(encoded_[0])].kind; }

bool Node::boolean() const { return expect(encoded_, Kind::boolean, "expected true or false").value != 0; }

std::int64_t Node::integer() const {
  const Head head = whole_number(encoded_);
  const auto value = static_cast<std::int64_t>(head.value);
  if (value < 0 && !head.negative) throw BadValue("expected a smaller number");
  return value;
}

std::uint64_t Node::unsigned_integer() const {
  const Head head = whole_number(encoded_);
  if (head.negative) throw BadValue("expected a number that is not negative");
  return head.value;
}

double Node::number() const {
  const Head head = head_of(encoded_);
  if (head.kind == Kind::real) return std::bit_cast<double>(head.value);
  if (head.kind != Kind::integer) throw BadValue("expected a number");
  return head.negative ? static_cast<double>(static_cast<std::int64_t>(head.value)) : static_cast<double>(head.value);
}

bool Node::is_negative() const { return number() < 0; }

std::string_view Node::text() const { return encoded_.substr(expect(encoded_, Kind::text, "expected text").size); }

std::string_view Node::bytes() const { return encoded_.substr(expect(encoded_, Kind::bytes, "expected bytes").size); }

Cursor Node::items() const {
  const Head head = expect(encoded_, Kind::list, "expected a list");
  return {encoded_.substr(head.size), head.children()};
}

Cursor Node::entries() const {
  const Head head = expect(encoded_, Kind::map, "expected a map");
  return {encoded_.substr(head.size), head.children()};
}

std::optional<Node> Node::find(std::string_view key) const {
  for (Cursor rest = entries(); rest;) {
    const bool found = rest.next().text() == key;
    const Node value = rest.next();
    if (found) return value;
  }
  return std::nullopt;
}

std::optional<Node> Node::find(std::string_view key, Cursor& next) const {
  Cursor ahead = next;
  if (!ahead || ahead.next().text() != key) return find(key);
  next = ahead;
  return next.next();
}

Node Cursor::next() {
  if (left_ == 0) throw BadValue("the list is too short");
  if (--left_ == 0) return Node(rest_);
  const Node node = msgpack::Reader(rest_).value();
  rest_.remove_prefix(node.encoded().size());
  return node;
}

}  // namespace parlor
