#include "match/properties.h"

#include <set>

#include "base/text.h"

namespace parlor::match {
namespace {

bool is_number(Node value) { return value.kind() == Kind::integer || value.kind() == Kind::real; }

/// Clients may encode one value in several ways, so equal values need not have equal bytes.
bool are_equal(Node one, Node other) {
  if (one == other) return true;
  if (is_number(one) && is_number(other)) {
    const bool are_whole = one.kind() == Kind::integer && other.kind() == Kind::integer;
    if (!are_whole) return one.number() == other.number();
    if (one.is_negative() != other.is_negative()) return false;
    return one.is_negative() ? one.integer() == other.integer() : one.unsigned_integer() == other.unsigned_integer();
  }
  return one.kind() == Kind::text && other.kind() == Kind::text && one.text() == other.text();
}

}  // namespace

void check_properties(Node properties) {
  constexpr std::size_t max_count = 16;
  constexpr std::size_t max_bytes = 512;  // A page of the room list holds the properties of 200 rooms.
  constexpr std::size_t max_name_characters = 32;
  constexpr std::size_t max_text_characters = 100;
  if (properties.encoded().size() > max_bytes || properties.entries().left() > 2 * max_count)
    throw BadValue("a room has at most 16 properties, of 512 bytes together");

  std::set<std::string_view> names;
  for (Cursor entries = properties.entries(); entries;) {
    const std::string_view name = entries.next().text();
    const Node value = entries.next();
    if (!is_label(name, max_name_characters)) throw BadValue("a property's name is 1 to 32 printable characters");
    if (!names.insert(name).second) throw BadValue(quote(name) + " is there twice");
    const bool is_text = value.kind() == Kind::text && is_line(value.text(), max_text_characters);
    if (!is_text && !is_number(value) && value.kind() != Kind::boolean)
      throw BadValue(quote(name) + ": expected a number, true, false, or up to 100 printable characters");
  }
}

Data with_property(Node properties, std::string_view name, Node value) {
  std::string entries;
  Writer out(entries);
  std::size_t count = 0;
  for (Cursor rest = properties.entries(); rest;) {
    const Node key = rest.next();
    const Node kept = rest.next();
    if (key.text() == name) continue;
    out.value(key).value(kept);
    ++count;
  }
  if (value.kind() != Kind::null) {
    out.text(name).value(value);
    ++count;
  }

  std::string head;
  Writer(head).map(count);
  Data changed(head + entries);
  check_properties(changed.node());
  return changed;
}

bool has_entries(Node map, Node wanted) {
  for (Cursor entries = wanted.entries(); entries;) {
    const std::optional<Node> found = map.find(entries.next().text());
    const Node value = entries.next();
    if (!found || !are_equal(*found, value)) return false;
  }
  return true;
}

}  // namespace parlor::match
