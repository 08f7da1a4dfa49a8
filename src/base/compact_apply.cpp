// Reads compact and cumulative patches, as a client does.
#include <bit>
#include <boost/endian/conversion.hpp>

#include "base/compact_patch.h"
#include "base/inspect.h"
#include "base/numbers.h"
#include "base/patch.h"
#include "base/text.h"

namespace parlor {
namespace {

void expect_in_patch(bool condition, std::string_view otherwise) {
  if (!condition) throw BadValue("a compact patch is malformed: " + std::string(otherwise));
}

std::string_view take_bytes(std::string_view& rest, std::uint64_t count) {
  expect_in_patch(count <= rest.size(), "it ends too soon");
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

unsigned take_byte(std::string_view& rest) { return static_cast<unsigned char>(take_bytes(rest, 1).front()); }

std::uint64_t take_varint(std::string_view& rest) {
  std::uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    const std::uint64_t byte = take_byte(rest);
    expect_in_patch(shift < 63 || byte <= 1, "a varint has more than 64 bits");
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
}

/// Builds one value as MessagePack, from the front of a patch.
class ValueBuilder {
 public:
  ValueBuilder(std::string_view& rest, bool is_cumulative) : rest_(rest), is_cumulative_(is_cumulative) {}

  Data finish() {
    check_size();
    return Data(std::move(built_));
  }

  void whole(const Type& type) {
    check_size();
    switch (type.kind) {
      case Type::Kind::boolean: out_.boolean(byte_up_to(1) == 1); break;
      case Type::Kind::int32:
      case Type::Kind::int64: put_number(type, signed_varint()); break;
      case Type::Kind::real: whole_real(type); break;
      case Type::Kind::text: out_.text(text()); break;
      case Type::Kind::choice: whole_choice(type); break;
      case Type::Kind::any: out_.value(message_pack()); break;
      case Type::Kind::optional: put_optional(type, action_up_to(CompactAction::replace), null_); break;
      case Type::Kind::list: whole_list(type.parts.front()); break;
      case Type::Kind::map: whole_map(type.parts.front()); break;
      case Type::Kind::record: whole_record(type); break;
      case Type::Kind::variant: whole_record(record_in(type, take_varint(rest_)));
    }
  }

  void change(const Type& type, Node before) {
    check_size();
    switch (type.kind) {
      case Type::Kind::boolean:
      case Type::Kind::text:
      case Type::Kind::choice: whole(type); break;
      case Type::Kind::int32:
      case Type::Kind::int64: change_number(type, before.integer()); break;
      case Type::Kind::real: change_real(type, before.number()); break;
      case Type::Kind::any: out_.value(apply_patch(before, message_pack()).node()); break;
      case Type::Kind::optional: put_optional(type, action_up_to(CompactAction::change), before); break;
      case Type::Kind::list: change_list(type.parts.front(), before.items()); break;
      case Type::Kind::map: change_map(type.parts.front(), before.entries()); break;
      case Type::Kind::record: change_record(type, before); break;
      case Type::Kind::variant: change_variant(type, before);
    }
  }

 private:
  /// Where the value of each key of a map is in `built_`, as its start and its size.
  using EntrySpans = std::map<std::string_view, std::pair<std::size_t, std::size_t>>;

  void check_size() const { expect_in_patch(built_.size() <= max_patched_bytes, "its result is above 1 MiB"); }

  unsigned byte_up_to(unsigned most) {
    const unsigned byte = take_byte(rest_);
    expect_in_patch(byte <= most, "a byte has no meaning in its place");
    return byte;
  }

  CompactAction action_up_to(CompactAction last) {
    return static_cast<CompactAction>(byte_up_to(static_cast<unsigned>(last)));
  }

  std::int64_t signed_varint() {
    const std::uint64_t zigzag = take_varint(rest_);
    return static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
  }

  /// Each item takes at least a byte.
  std::size_t count() {
    const std::uint64_t items = take_varint(rest_);
    expect_in_patch(items <= rest_.size(), "a count is above the bytes that are left");
    return items;
  }

  std::string_view text() {
    const std::string_view bytes = take_bytes(rest_, count());
    expect_in_patch(is_utf8(bytes), "text must be UTF-8");
    return bytes;
  }

  Node message_pack() {
    const std::string_view bytes = take_bytes(rest_, count());
    if (const std::optional<Flaw> flaw = inspect(bytes)) expect_in_patch(false, flaw->cause);
    return Node(bytes);
  }

  static bool is_within(std::int64_t number, std::int64_t reach) { return number >= -reach && number <= reach; }

  static const Type& record_in(const Type& variant, std::uint64_t index) {
    expect_in_patch(index < variant.parts.size(), "a variant has no such record");
    return variant.parts[index];
  }

  /// For a real, the number counts its steps.
  void put_number(const Type& type, std::int64_t number) {
    expect_in_patch(type.kind != Type::Kind::int32 || std::in_range<std::int32_t>(number), "a number is out of range");
    if (type.kind == Type::Kind::real) {
      expect_in_patch(is_within(number, max_delta_base), "a number is out of range");
      out_.real(static_cast<double>(number) / type.scale);
    } else {
      out_.integer(number);
    }
  }

  void change_number(const Type& type, std::int64_t before) {
    const std::int64_t delta = is_cumulative_ ? 0 : signed_varint();
    if (delta == 0) return put_number(type, signed_varint());
    expect_in_patch(is_within(before, max_delta_base) && is_within(delta, 2 * max_delta_base) &&
                        is_within(before + delta, max_delta_base),
                    "a number is out of range");
    put_number(type, before + delta);
  }

  void whole_real(const Type& type) {
    if (type.scale != 0) return put_number(type, signed_varint());
    const auto real = std::bit_cast<double>(boost::endian::load_little_u64(bytes_of(take_bytes(rest_, 8)).data()));
    expect_in_patch(std::isfinite(real), "numbers must be finite");
    out_.real(real);
  }

  void change_real(const Type& type, double before) {
    if (type.scale == 0) return whole_real(type);
    change_number(type, steps_in(before, type.scale));
  }

  void whole_choice(const Type& type) {
    const std::uint64_t number = take_varint(rest_);
    expect_in_patch(number <= type.choices.size(), "there is no such choice");
    out_.text(number == 0 ? std::string_view() : type.choices[number - 1]);
  }

  void put_optional(const Type& type, CompactAction action, Node before) {
    if (action == CompactAction::replace) return whole(type.parts.front());
    if (action == CompactAction::change) {
      expect_in_patch(before.kind() != Kind::null, "it changes a value that is not there");
      return change(type.parts.front(), before);
    }
    out_.null();
  }

  void whole_list(const Type& item) {
    std::size_t items = count();
    for (out_.list(items); items > 0; --items) whole(item);
  }

  void change_list(const Type& item, Cursor old_items) {
    const std::uint64_t length = take_varint(rest_);
    const std::size_t added = count();
    expect_in_patch(added <= length && length - added <= old_items.left(), "a list keeps more items than it has");
    out_.list(length);
    std::size_t kept = length - added;
    while (std::size_t run = count()) {
      std::uint64_t skip = take_varint(rest_);
      expect_in_patch(skip <= kept && run <= kept - skip, "a run goes past the items that a list keeps");
      kept -= skip + run;
      for (; skip > 0; --skip) out_.value(old_items.next());
      for (; run > 0; --run) change(item, old_items.next());
    }
    for (; kept > 0; --kept) out_.value(old_items.next());
    for (std::size_t index = 0; index < added; ++index) whole(item);
  }

  /// Returns the start and the size of what `build` has added.
  std::pair<std::size_t, std::size_t> span_of(const auto& build) {
    const std::size_t start = built_.size();
    build();
    return {start, built_.size() - start};
  }

  /// Makes a map out of the values that have been built since `start`.
  void put_entries(std::size_t start, const EntrySpans& entries) {
    std::string map;
    Writer(map).map(entries.size());
    for (const auto& [key, span] : entries) {
      Writer(map).text(key);
      map.append(built_, span.first, span.second);
    }
    built_.replace(start, std::string::npos, map);
  }

  void whole_map(const Type& item) {
    const std::size_t start = built_.size();
    EntrySpans entries;
    for (std::size_t left = count(); left > 0; --left) {
      const std::string_view key = text();
      entries[key] = span_of([&] { whole(item); });
    }
    put_entries(start, entries);
  }

  void change_map(const Type& item, Cursor old_entries) {
    const std::size_t start = built_.size();
    EntrySpans entries;
    while (old_entries) {
      const std::string_view key = old_entries.next().text();
      entries[key] = span_of([&] { out_.value(old_entries.next()); });
    }
    while (const unsigned byte = byte_up_to(1 + static_cast<unsigned>(CompactAction::change))) {
      const auto action = static_cast<CompactAction>(byte - 1);
      const std::string_view key = text();
      const auto old = entries.extract(key);
      const bool may_lack_key = action == CompactAction::replace || (action == CompactAction::remove && is_cumulative_);
      expect_in_patch(old || may_lack_key, "a map has no such key");
      if (action == CompactAction::replace) entries[key] = span_of([&] { whole(item); });
      if (action == CompactAction::change) {
        const Data before(built_.substr(old.mapped().first, old.mapped().second));
        entries[key] = span_of([&] { change(item, before.node()); });
      }
    }
    put_entries(start, entries);
  }

  /// `put_value` takes the index of a field.
  void put_record(const Type& type, const auto& put_value) {
    const std::size_t start = built_.size();
    std::size_t entries = type.tag.empty() ? 0 : 1;
    if (!type.tag.empty()) out_.text("do").text(type.tag);
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
      const std::size_t key_start = built_.size();
      if (!type.packed) out_.text(type.fields[index].name);
      const std::size_t value_start = span_of([&] { put_value(index); }).first;
      const bool is_empty = type.fields[index].type.kind == Type::Kind::optional &&
                            std::string_view(built_).substr(value_start) == null_.encoded();
      if (is_empty && type.omits_nulls && !type.packed) {
        built_.erase(key_start);
      } else {
        ++entries;
      }
    }
    std::string head;
    if (type.packed) {
      Writer(head).list(entries);
    } else {
      Writer(head).map(entries);
    }
    built_.insert(start, head);
  }

  void whole_record(const Type& type) {
    if (type.fields.empty()) byte_up_to(0);
    put_record(type, [&](std::size_t index) { whole(type.fields[index].type); });
  }

  void change_record(const Type& type, Node before) {
    const std::size_t fields = type.fields.size();
    expect_in_patch(fields > 0, "it changes a record that has no fields");
    const std::span mask = bytes_of(take_bytes(rest_, (fields + 7) / 8));
    expect_in_patch(mask.back() >> ((fields - 1) % 8 + 1) == 0, "a mask has a bit for no field");
    Cursor old_fields = type.packed ? before.items() : before.entries();
    put_record(type, [&](std::size_t index) {
      const Field& field = type.fields[index];
      const Node old = type.packed ? old_fields.next() : before.find(field.name, old_fields).value_or(null_);
      if ((mask[index / 8] >> index % 8 & 1) != 0) {
        change(field.type, old);
      } else {
        out_.value(old);
      }
    });
  }

  void change_variant(const Type& type, Node before) {
    const std::uint64_t number = take_varint(rest_);
    const Type& record = record_in(type, number / 2);
    if (number % 2 == 0) return whole_record(record);
    expect_in_patch(before.find("do").value_or(null_).text() == record.tag, "it changes a record that is not there");
    change_record(record, before);
  }

  const Node null_{"\xc0"};
  std::string_view& rest_;
  bool is_cumulative_;
  std::string built_;
  Writer out_{built_};
};

}  // namespace

std::uint64_t CompactReader::varint() { return take_varint(rest_); }

Data CompactReader::whole(const Type& type) {
  ValueBuilder builder(rest_, is_cumulative_);
  builder.whole(type);
  return builder.finish();
}

Data CompactReader::changed(const Type& type, Node before) {
  ValueBuilder builder(rest_, is_cumulative_);
  builder.change(type, before);
  return builder.finish();
}

Data apply_compact(const Type& type, Node before, std::string_view patch, bool is_cumulative) {
  if (patch.empty()) return Data(before);
  CompactReader reader(patch, is_cumulative);
  Data after = reader.changed(type, before);
  expect_in_patch(reader.at_end(), "there are bytes after its end");
  return after;
}

}  // namespace parlor
