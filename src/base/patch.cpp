#include "base/patch.h"

#include <map>
#include <vector>

namespace parlor {
namespace {

using Entries = std::map<std::string_view, Node>;

Entries drain(Cursor& rest) {
  Entries entries;
  while (rest) {
    const std::string_view key = rest.next().text();
    entries.emplace(key, rest.next());
  }
  return entries;
}

std::optional<Node> take(Entries& entries, std::string_view key) {
  const auto entry = entries.extract(key);
  return entry ? std::optional(entry.mapped()) : std::nullopt;
}

void put_shortest_patch(std::string& out, std::optional<Node> before, Node after);

/// Inserts a header at `start`. It comes last because it counts what has been written since then.
void insert_header(std::string& out, std::size_t start, const auto& write) {
  std::string header;
  write(Writer(header));
  out.insert(start, header);
}

void put_map_patch(std::string& out, Node before, Node after) {
  const std::size_t start = out.size();
  std::size_t count = 0;
  Cursor old_entries = before.entries();
  // This stays empty while both maps have the same keys in the same order, as two values of one struct do.
  Entries unmatched;
  for (Cursor rest = after.entries(); rest;) {
    const Node key = rest.next();
    const Node value = rest.next();
    std::optional<Node> old;
    if (Cursor ahead = old_entries; ahead && ahead.next() == key) {
      old = ahead.next();
      old_entries = ahead;
    } else {
      unmatched.merge(drain(old_entries));
      old = take(unmatched, key.text());
    }
    if (old == value) continue;
    put_shortest_patch(out.append(key.encoded()), old, value);
    ++count;
  }
  unmatched.merge(drain(old_entries));
  for (const auto& [key, removed] : unmatched) Writer(out).text(key).list(0);
  insert_header(out, start, [&](Writer header) { header.map(count + unmatched.size()); });
}

void put_list_patch(std::string& out, Node before, Node after) {
  const std::size_t start = out.size();
  std::size_t count = 0;
  Cursor old_items = before.items();
  Cursor new_items = after.items();
  const std::size_t length = new_items.left();
  for (std::size_t index = 0; index < length; ++index) {
    const std::optional<Node> old = old_items ? std::optional(old_items.next()) : std::nullopt;
    const Node value = new_items.next();
    if (old == value) continue;
    Writer(out).unsigned_integer(index);
    put_shortest_patch(out, old, value);
    ++count;
  }
  insert_header(out, start, [&](Writer header) { header.list(2).unsigned_integer(length).list(2 * count); });
}

void put_shortest_patch(std::string& out, std::optional<Node> before, Node after) {
  const std::size_t start = out.size();
  if (const Kind kind = after.kind(); before && before->kind() == kind) {
    if (kind == Kind::map) put_map_patch(out, *before, after);
    if (kind == Kind::list) put_list_patch(out, *before, after);
  }
  if (out.size() > start && out.size() - start <= after.encoded().size()) return;
  out.resize(start);
  Writer(out).list(1).value(after);
}

Data patch_map(Node before, Node patch) {
  Cursor patch_entries = patch.entries();
  Entries changes = drain(patch_entries);
  std::string entries;
  std::size_t count = 0;
  const auto put = [&](std::string_view key, Node old, std::optional<Node> change) {
    if (change && change->kind() == Kind::list && !change->items()) return;
    Writer(entries).text(key).value(change ? apply_patch(old, *change).node() : old);
    ++count;
  };
  for (Cursor rest = before.entries(); rest;) {
    const std::string_view key = rest.next().text();
    put(key, rest.next(), take(changes, key));
  }
  for (const auto& [key, added] : changes) put(key, Data().node(), added);

  std::string header;
  Writer(header).map(count);
  return Data(header + entries);
}

Data patch_list(Node before, std::size_t length, Cursor changes) {
  std::vector<Data> items;
  for (Cursor old = before.items(); old;) items.emplace_back(old.next());
  if (length > items.size() + changes.left() / 2) throw BadValue("a patch must fill what it adds to a list");
  items.resize(length);
  while (changes) {
    const std::uint64_t index = changes.next().unsigned_integer();
    if (index >= length) throw BadValue("a patch's index is past the end of its list");
    items[index] = apply_patch(items[index].node(), changes.next());
  }
  std::string list;
  Writer(list).list(length);
  for (const Data& item : items) list += item.encoded();
  return Data(std::move(list));
}

}  // namespace

Data diff(Node before, Node after) {
  const bool maps = before.kind() == Kind::map && after.kind() == Kind::map;
  std::string& patch = detail::scratch_buffer();
  if (maps) {
    put_map_patch(patch, before, after);
  } else {
    put_shortest_patch(patch, before, after);
  }
  return Data(Node(patch));
}

Data apply_patch(Node before, Node patch) {
  if (patch.kind() == Kind::map) return patch_map(before, patch);
  Cursor parts = patch.items();
  const Node first = parts.next();
  return parts ? patch_list(before, first.unsigned_integer(), parts.next().items()) : Data(first);
}

}  // namespace parlor
