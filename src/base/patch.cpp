#include "base/patch.h"

#include <algorithm>
#include <map>
#include <vector>

#include "base/earlier_values.h"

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

void put_replacement(std::string& out, Node value) {
  out.push_back('\x91');
  out += value.encoded();
}

/// The patch that makes this value has been written from `start` on.
void replace_if_shorter(std::string& out, std::size_t start, Node value) {
  if (out.size() - start <= value.encoded().size()) return;
  out.erase(start);
  put_replacement(out, value);
}

/// A count is known only at the end, so one byte has been kept for its head. That is enough for most.
void fill_head(std::string& out, std::size_t at, Kind kind, std::size_t count) {
  if (count < 16) {
    out[at] = static_cast<char>((kind == Kind::map ? 0x80 : 0x90) | count);
    return;
  }
  std::string head;
  if (kind == Kind::map) {
    Writer(head).map(count);
  } else {
    Writer(head).list(count);
  }
  out.replace(at, 1, head);
}

/// Writes a patch in one pass over both values. Each method takes a value from both.
class PatchWriter {
 public:
  PatchWriter(std::string& out, Node before, Node after)
      : out_(out), before_(before.encoded()), after_(after.encoded()), same_until_(after_.position()) {}

  void put_shortest_patch() {
    const std::size_t start = out_.size();
    const char* value_start = after_.position();
    const Kind kind = after_.next_kind();
    if (kind == Kind::map && before_.next_kind() == kind) {
      put_map_patch();
    } else if (kind == Kind::list && before_.next_kind() == kind) {
      put_list_patch();
    } else {
      before_.skip();
      return put_replacement(out_, after_.value());
    }
    replace_if_shorter(out_, start, Node({value_start, after_.position()}));
  }

  void put_map_patch() {
    const std::size_t head = out_.size();
    out_.push_back(0);
    std::size_t old_left = before_.map();
    std::size_t new_left = after_.map();
    std::size_t count = 0;
    // Two values of one struct have the same keys in the same order.
    for (; old_left > 0 && new_left > 0; --old_left, --new_left) {
      const char* key_start = after_.position();
      if (!skip_if_same()) break;
      const std::string_view key(key_start, after_.position());
      if (skip_if_same()) continue;
      out_ += key;
      put_shortest_patch();
      ++count;
    }
    if (old_left > 0 || new_left > 0) count += put_unmatched_entries(old_left, new_left);
    fill_head(out_, head, Kind::map, count);
  }

 private:
  /// Takes the next value from both if it has the same bytes. Bytes are compared only once, however deep they lie.
  bool skip_if_same() {
    const char* start = after_.position();
    if (start >= same_until_) same_until_ = start + after_.common_prefix(before_);
    if (!after_.skip_within(same_until_)) return false;
    before_.skip_bytes(after_.position() - start);
    return true;
  }

  /// Call it when one reader has gone on without the other.
  void forget_comparison() { same_until_ = after_.position(); }

  /// Returns how many entries it has written.
  std::size_t put_unmatched_entries(std::size_t old_left, std::size_t new_left) {
    Entries old_entries;
    for (; old_left > 0; --old_left) {
      const std::string_view key = before_.value().text();
      old_entries.emplace(key, before_.value());
    }
    std::size_t count = 0;
    for (; new_left > 0; --new_left) {
      const Node key = after_.value();
      const Node value = after_.value();
      const std::optional<Node> old = take(old_entries, key.text());
      if (old == value) continue;
      out_ += key.encoded();
      PatchWriter(out_, old.value_or(Node("\xc0")), value).put_shortest_patch();
      ++count;
    }
    for (const auto& [key, removed] : old_entries) Writer(out_).text(key).list(0);
    forget_comparison();
    return count + old_entries.size();
  }

  void put_list_patch() {
    const std::size_t old_length = before_.list();
    const std::size_t length = after_.list();
    Writer(out_).list(2).unsigned_integer(length);
    const std::size_t head = out_.size();
    out_.push_back(0);
    std::size_t count = 0;
    for (std::size_t index = 0; index < length; ++index) {
      if (index < old_length && skip_if_same()) continue;
      Writer(out_).unsigned_integer(index);
      if (index < old_length) {
        put_shortest_patch();
      } else {
        put_replacement(out_, after_.value());
      }
      ++count;
    }
    if (old_length > length) before_.skip(old_length - length);
    if (old_length != length) forget_comparison();
    fill_head(out_, head, Kind::list, 2 * count);
  }

  std::string& out_;
  msgpack::Reader before_;
  msgpack::Reader after_;
  const char* same_until_;  // From where the readers are, both have the same bytes up to this place in `after_`.
};

/// Writes a cumulative patch, in one pass over all the values. Each method takes a value from every reader, and returns
/// false if they are the same. Its caller then has to erase what it has written.
class CumulativeWriter {
 public:
  using Earlier = EarlierValues<std::dynamic_extent>;

  CumulativeWriter(std::string& out, Node after) : out_(out), after_(after.encoded()) {}

  bool put_shortest_patch(Earlier before) {
    const Kind kind = after_.next_kind();
    const auto has_kind = [kind](const msgpack::Reader& old) { return old.next_kind() == kind; };
    if ((kind != Kind::map && kind != Kind::list) || !std::ranges::all_of(before, has_kind)) return put_value(before);

    const std::size_t start = out_.size();
    const char* value_start = after_.position();
    if (!(kind == Kind::map ? put_map_patch(before) : put_list_patch(before))) return false;
    replace_if_shorter(out_, start, Node({value_start, after_.position()}));
    return true;
  }

 private:
  bool put_value(Earlier before) {
    const Node value = after_.value();
    bool is_changed = false;
    for (msgpack::Reader& old : before) is_changed = old.value() != value || is_changed;
    if (is_changed) put_replacement(out_, value);
    return is_changed;
  }

  bool put_map_patch(Earlier before) {
    const std::size_t head = out_.size();
    out_.push_back(0);
    std::size_t count = 0;
    const auto on_kept = [&](std::string_view key, Earlier values) {
      const std::size_t start = out_.size();
      Writer(out_).text(key);
      if (put_shortest_patch(values)) {
        ++count;
      } else {
        out_.erase(start);
      }
    };
    const auto on_added = [&](std::string_view key) {
      Writer(out_).text(key);
      put_replacement(out_, after_.value());
      ++count;
    };
    const auto on_removed = [&](std::string_view key) {
      Writer(out_).text(key).list(0);
      ++count;
    };
    match_entries(before, after_, on_kept, on_added, on_removed);
    fill_head(out_, head, Kind::map, count);
    return count > 0;
  }

  bool put_list_patch(Earlier before) {
    const std::size_t length = after_.list();
    const EarlierLists lists(before, length);
    Writer(out_).list(2).unsigned_integer(length);
    const std::size_t head = out_.size();
    out_.push_back(0);
    std::size_t count = length - lists.kept();
    for (std::size_t index = 0; index < lists.kept(); ++index) {
      const std::size_t start = out_.size();
      Writer(out_).unsigned_integer(index);
      if (put_shortest_patch(before)) {
        ++count;
      } else {
        out_.erase(start);
        index += skip_same_values(lists.kept() - index - 1, before, after_);
      }
    }
    lists.skip_rest();
    for (std::size_t index = lists.kept(); index < length; ++index) {
      Writer(out_).unsigned_integer(index);
      put_replacement(out_, after_.value());
    }
    fill_head(out_, head, Kind::list, 2 * count);
    return count > 0 || lists.has_other_length();
  }

  std::string& out_;
  msgpack::Reader after_;
};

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
  PatchWriter writer(patch, before, after);
  if (maps) {
    writer.put_map_patch();
  } else {
    writer.put_shortest_patch();
  }
  return Data(Node(patch));
}

std::optional<Data> cumulative_diff(std::span<const Node> earlier, Node after) {
  Readers before = readers_of_other_values(earlier, after);
  std::string patch;
  if (before.empty() || !CumulativeWriter(patch, after).put_shortest_patch({before.data(), before.size()}))
    return std::nullopt;
  return Data(std::move(patch));
}

Data apply_patch(Node before, Node patch) {
  if (patch.kind() == Kind::map) return patch_map(before, patch);
  Cursor parts = patch.items();
  const Node first = parts.next();
  return parts ? patch_list(before, first.unsigned_integer(), parts.next().items()) : Data(first);
}

}  // namespace parlor
