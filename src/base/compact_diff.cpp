// Writes compact and cumulative patches, in one pass over all their values.
#include <bitset>
#include <boost/container/static_vector.hpp>
#include <boost/endian/conversion.hpp>

#include "base/compact_patch.h"
#include "base/earlier_values.h"
#include "base/inspect.h"
#include "base/numbers.h"
#include "base/text.h"

namespace parlor {
namespace {

using msgpack::Reader;

[[noreturn]] void throw_misfit(const std::string& what) { throw BadValue("a value does not fit its type: " + what); }

/// Walks the fields of one record in their declared order.
class FieldWalk {
 public:
  FieldWalk() = default;
  FieldWalk(const Type& record, Reader& in) : left_(static_cast<std::uint32_t>(record.packed ? in.list() : in.map())) {
    if (record.tag.empty()) return;
    in.skip(2);  // index_in_variant() has checked the tag.
    --left_;
  }

  /// Moves to the field's value. Returns false if it is an optional field that is left out.
  [[gnu::always_inline]] bool find(bool packed, const Field& field, Reader& in) {
    if (left_ > 0 && (packed || in.take_text(field.name))) {
      --left_;
      return true;
    }
    if (field.type.kind != Type::Kind::optional) throw_missing(field);
    return false;
  }

  void finish() const {
    if (left_ > 0) throw_misfit("a field is unknown or out of order");
  }

 private:
  [[noreturn]] static void throw_missing(const Field& field) {
    throw_misfit(field.name + " is missing or out of order");
  }

  std::uint32_t left_ = 0;
};

std::size_t index_in_variant(const Type& variant, Reader in) {
  if (in.map() == 0 || !in.take_text("do")) throw_misfit("a variant does not start with its tag");
  const auto found = std::ranges::find(variant.parts, in.value().text(), &Type::tag);
  if (found == variant.parts.end()) throw_misfit("a variant has an unknown tag");
  return found - variant.parts.begin();
}

/// Writes whole values. Each whole_ method takes a value from `in`.
class WholeWriter {
 public:
  explicit WholeWriter(std::string& out) : out_(out) {}

  void whole(const Type& type, Reader& in) {
    switch (type.kind) {
      case Type::Kind::boolean: return put_byte(in.value().boolean() ? 1 : 0);
      case Type::Kind::int32:
      case Type::Kind::int64: return put_signed(in.integer());
      case Type::Kind::real: return put_real(type, in.value().number());
      case Type::Kind::text: return put_text(in.value().text());
      case Type::Kind::choice: return put_choice(type, in.value().text());
      case Type::Kind::any: return put_message_pack(in.value());
      case Type::Kind::optional: return whole_optional(type, !in.take_null(), in);
      case Type::Kind::list: return whole_list(type.parts.front(), in);
      case Type::Kind::map: return whole_map(type.parts.front(), in);
      case Type::Kind::record: return whole_record(type, in);
      case Type::Kind::variant: {
        const std::size_t index = index_in_variant(type, in);
        append_varint(out_, index);
        return whole_record(type.parts[index], in);
      }
    }
  }

 protected:
  std::string& out() { return out_; }
  void put_byte(unsigned byte) { out_.push_back(static_cast<char>(byte)); }
  void put_action(CompactAction action) { put_byte(static_cast<unsigned>(action)); }

  [[gnu::always_inline]] void put_signed(std::int64_t value) {
    append_varint(out_, static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
  }

  void put_real(const Type& type, double value) {
    if (type.scale != 0) return put_signed(steps_in(value, type.scale));
    check_finite(value);
    std::array<unsigned char, sizeof value> bytes{};
    boost::endian::store_little_u64(bytes.data(), std::bit_cast<std::uint64_t>(value));
    out_.append(bytes.begin(), bytes.end());
  }

  void put_counted(std::string_view bytes) {
    append_varint(out_, bytes.size());
    out_ += bytes;
  }

  void put_text(std::string_view text) {
    if (!is_utf8(text)) throw BadValue("text must be UTF-8");
    put_counted(text);
  }

  void put_key(std::string_view key) {
    if (key == "$bin") throw BadValue("the key $bin is only for bytes in JSON");
    put_text(key);
  }

  /// An enum whose value has no name is encoded as the empty text.
  void put_choice(const Type& type, std::string_view chosen) {
    const auto found = std::ranges::find(type.choices, chosen);
    if (found != type.choices.end()) return append_varint(out_, 1 + (found - type.choices.begin()));
    if (!chosen.empty()) throw_misfit(quote(chosen) + " is not among its choices");
    put_byte(0);
  }

  void put_message_pack(Node value) {
    if (const std::optional<Flaw> flaw = inspect(value.encoded())) throw BadValue(std::string(flaw->cause));
    put_counted(value.encoded());
  }

  void whole_optional(const Type& type, bool has_value, Reader& in) {
    put_action(has_value ? CompactAction::replace : CompactAction::remove);
    if (has_value) whole(type.parts.front(), in);
  }

  void whole_record(const Type& type, Reader& in) {
    FieldWalk fields(type, in);
    if (type.fields.empty()) put_byte(0);
    for (const Field& field : type.fields) {
      if (fields.find(type.packed, field, in)) {
        whole(field.type, in);
      } else {
        put_action(CompactAction::remove);
      }
    }
    fields.finish();
  }

 private:
  void whole_list(const Type& item, Reader& in) {
    std::size_t count = in.list();
    for (append_varint(out_, count); count > 0; --count) whole(item, in);
  }

  void whole_map(const Type& item, Reader& in) {
    std::size_t count = in.map();
    for (append_varint(out_, count); count > 0; --count) {
      put_key(in.value().text());
      whole(item, in);
    }
  }

  std::string& out_;
};

/// Writes a compact patch if it has exactly one earlier value, and a cumulative one if their number is dynamic. Each
/// change_ method takes a value from every reader, and returns false with nothing written if they are the same.
template <std::size_t Extent>
class ChangeWriter : WholeWriter {
 public:
  using Earlier = EarlierValues<Extent>;
  using WholeWriter::WholeWriter;

  /// Most changes are to whole numbers and records, so this part is small enough to be inlined.
  [[gnu::always_inline]] bool change(const Type& type, Earlier before, Reader& after) {
    if (type.kind == Type::Kind::int32 || type.kind == Type::Kind::int64) return change_integer(before, after);
    if (type.kind == Type::Kind::record) return change_record(type, before, after);
    return change_other(type, before, after);
  }

 private:
  static constexpr bool is_cumulative = Extent == std::dynamic_extent;

  /// Bit N is set if the earlier value N is not null.
  using Presence = std::bitset<max_earlier_values>;

  bool keep_if(bool is_changed, std::size_t start) {
    if (!is_changed) out().erase(start);
    return is_changed;
  }

  [[gnu::always_inline]] bool put_difference(std::int64_t before, std::int64_t after) {
    if (before == after) return false;
    if (std::min(before, after) >= -max_delta_base && std::max(before, after) <= max_delta_base) {
      put_signed(after - before);
    } else {
      put_byte(0);
      put_signed(after);
    }
    return true;
  }

  [[gnu::always_inline]] bool change_integer(Earlier before, Reader& after) {
    const std::int64_t number = after.integer();
    if constexpr (!is_cumulative) return put_difference(before.front().integer(), number);
    bool is_changed = false;
    for (Reader& old : before) is_changed = old.integer() != number || is_changed;
    if (is_changed) put_signed(number);
    return is_changed;
  }

  bool change_other(const Type& type, Earlier before, Reader& after) {
    switch (type.kind) {
      case Type::Kind::optional: {
        Presence had_value;
        for (std::size_t index = 0; index < before.size(); ++index) had_value[index] = !before[index].take_null();
        return change_optional(type, had_value, before, !after.take_null(), after);
      }
      case Type::Kind::list: return change_list(type.parts.front(), before, after);
      case Type::Kind::map: return change_map(type.parts.front(), before, after);
      case Type::Kind::variant: return change_variant(type, before, after);
      default:
        if constexpr (is_cumulative) return change_leaves(type, before, after.value());
        return change_leaf(type, before.front().value(), after.value());
    }
  }

  bool change_leaf(const Type& type, Node before, Node after) {
    if (before == after) return false;
    if (type.kind == Type::Kind::real && type.scale != 0)
      return put_difference(steps_in(before.number(), type.scale), steps_in(after.number(), type.scale));
    if (type.kind == Type::Kind::any) {
      put_message_pack(diff(before, after).node());
    } else {
      Reader in(after.encoded());
      whole(type, in);
    }
    return true;
  }

  bool change_leaves(const Type& type, Earlier before, Node after) {
    boost::container::static_vector<Node, max_earlier_values> others;
    for (Reader& old : before) {
      if (const Node value = old.value(); value != after) others.push_back(value);
    }
    if (others.empty()) return false;
    if (type.kind != Type::Kind::any) {
      Reader in(after.encoded());
      whole(type, in);
      return true;
    }
    const std::optional<Data> patch = cumulative_diff({others.data(), others.size()}, after);
    if (patch) put_message_pack(patch->node());
    return patch.has_value();
  }

  bool change_optional(const Type& type, Presence had_value, Earlier before, bool has_value, Reader& after) {
    if (has_value && had_value == Presence((std::uint64_t{1} << before.size()) - 1)) {
      const std::size_t start = out().size();
      put_action(CompactAction::change);
      return keep_if(change(type.parts.front(), before, after), start);
    }
    if (!has_value && had_value.none()) return false;
    for (std::size_t index = 0; index < before.size(); ++index) {
      if (had_value[index]) before[index].skip();
    }
    whole_optional(type, has_value, after);
    return true;
  }

  using FieldWalks = ForEachEarlier<FieldWalk, Extent>;

  bool change_record(const Type& type, Earlier before, Reader& after) {
    FieldWalks old_fields;
    for (std::size_t index = 0; index < before.size(); ++index) old_fields[index] = FieldWalk(type, before[index]);
    FieldWalk new_fields(type, after);
    const std::size_t mask = out().size();
    const bool packed = type.packed;
    bool is_changed = false;
    std::size_t place = 0;
    for (std::size_t bits = 0; bits < type.fields.size(); bits += 8) put_byte(0);
    for (const Field& field : type.fields) {
      if (change_field(packed, field, old_fields, before, new_fields.find(packed, field, after), after)) {
        char& bits = out()[mask + place / 8];
        bits = static_cast<char>(bits | 1 << place % 8);
        is_changed = true;
      }
      ++place;
    }
    for (std::size_t index = 0; index < before.size(); ++index) old_fields[index].finish();
    new_fields.finish();
    return keep_if(is_changed, mask);
  }

  [[gnu::always_inline]] bool change_field(bool packed, const Field& field, FieldWalks& old_fields, Earlier before,
                                           bool is_there, Reader& after) {
    if (field.type.kind != Type::Kind::optional) {
      for (std::size_t index = 0; index < before.size(); ++index) old_fields[index].find(packed, field, before[index]);
      return change(field.type, before, after);
    }
    Presence had_value;
    for (std::size_t index = 0; index < before.size(); ++index)
      had_value[index] = old_fields[index].find(packed, field, before[index]) && !before[index].take_null();
    return change_optional(field.type, had_value, before, is_there && !after.take_null(), after);
  }

  bool change_variant(const Type& type, Earlier before, Reader& after) {
    const std::size_t start = out().size();
    const std::size_t index = index_in_variant(type, after);
    const bool has_same_tag =
        std::ranges::all_of(before, [&](const Reader& old) { return index_in_variant(type, old) == index; });
    append_varint(out(), 2 * index + (has_same_tag ? 1 : 0));
    if (has_same_tag) return keep_if(change_record(type.parts[index], before, after), start);
    for (Reader& old : before) old.skip();
    whole_record(type.parts[index], after);
    return true;
  }

  bool change_list(const Type& item, Earlier before, Reader& after) {
    const std::size_t start = out().size();
    const std::size_t length = after.list();
    const EarlierLists lists(before, length);
    append_varint(out(), length);
    append_varint(out(), length - lists.kept());
    const bool has_runs = put_runs(item, lists.kept(), before, after);
    lists.skip_rest();
    for (std::size_t index = lists.kept(); index < length; ++index) whole(item, after);
    return keep_if(has_runs || lists.has_other_length(), start);
  }

  /// A run's count comes before its items. It is kept to one byte, so that it can be raised in place.
  bool put_runs(const Type& item, std::size_t items, Earlier before, Reader& after) {
    constexpr char longest_run = 127;
    std::size_t count_at = 0;
    std::size_t run_end = 0;
    for (std::size_t index = 0; index < items; ++index) {
      const std::size_t start = out().size();
      const bool starts_run = index == 0 || index != run_end || out()[count_at] == longest_run;
      if (starts_run) {
        put_byte(0);
        append_varint(out(), index - run_end);
      }
      if (!keep_if(change(item, before, after), start)) {
        index += skip_same_values(items - index - 1, before, after);
        continue;
      }
      if (starts_run) count_at = start;
      ++out()[count_at];
      run_end = index + 1;
    }
    put_byte(0);
    return run_end > 0;
  }

  bool change_map(const Type& item, Earlier before, Reader& after) {
    const std::size_t start = out().size();
    const auto on_kept = [&](std::string_view key, Earlier values) {
      const std::size_t entry_start = out().size();
      put_entry_head(CompactAction::change, key);
      keep_if(change(item, values, after), entry_start);
    };
    const auto on_added = [&](std::string_view key) {
      put_entry_head(CompactAction::replace, key);
      whole(item, after);
    };
    const auto on_removed = [&](std::string_view key) { put_entry_head(CompactAction::remove, key); };
    match_entries(before, after, on_kept, on_added, on_removed);
    if (out().size() == start) return false;
    put_byte(0);
    return true;
  }

  /// A 0 ends the entries, so their actions count from 1.
  void put_entry_head(CompactAction action, std::string_view key) {
    put_byte(1 + static_cast<unsigned>(action));
    put_key(key);
  }
};

}  // namespace

std::string compact_diff(const Type& type, Node before, Node after) {
  std::string patch;
  if (before == after) return patch;
  std::array old_value{Reader(before.encoded())};
  Reader new_value(after.encoded());
  ChangeWriter<1>(patch).change(type, old_value, new_value);
  return patch;
}

std::string cumulative_diff(const Type& type, std::span<const Node> earlier, Node after) {
  std::string patch;
  Readers old_values = readers_of_other_values(earlier, after);
  if (old_values.empty()) return patch;
  Reader new_value(after.encoded());
  ChangeWriter<std::dynamic_extent>(patch).change(type, {old_values.data(), old_values.size()}, new_value);
  return patch;
}

std::string compact_whole(const Type& type, Node value) {
  std::string whole;
  Reader in(value.encoded());
  WholeWriter(whole).whole(type, in);
  return whole;
}

}  // namespace parlor
