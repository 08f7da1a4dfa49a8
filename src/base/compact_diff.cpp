// Writes compact patches, in one pass over both values.
#include <boost/endian/conversion.hpp>

#include "base/compact_patch.h"
#include "base/inspect.h"
#include "base/msgpack_reader.h"
#include "base/numbers.h"
#include "base/patch.h"
#include "base/text.h"

namespace parlor {
namespace {

using msgpack::Reader;

[[noreturn]] void throw_misfit(const std::string& what) { throw BadValue("a value does not fit its type: " + what); }

/// Walks the fields of one record in their declared order.
class FieldWalk {
 public:
  FieldWalk(const Type& record, Reader& in) : in_(in), packed_(record.packed), left_(packed_ ? in.list() : in.map()) {
    if (record.tag.empty()) return;
    in.skip(2);  // index_in_variant() has checked the tag.
    --left_;
  }

  /// Moves to the field's value. Returns false if it is an optional field that is left out.
  bool find(const Field& field) {
    if (left_ > 0 && (packed_ || in_.take_text(field.name))) {
      --left_;
      return true;
    }
    if (field.type.kind != Type::Kind::optional) throw_misfit(field.name + " is missing or out of order");
    return false;
  }

  void finish() const {
    if (left_ > 0) throw_misfit("a field is unknown or out of order");
  }

 private:
  Reader& in_;
  bool packed_;
  std::size_t left_;
};

std::size_t index_in_variant(const Type& variant, Reader in) {
  if (in.map() == 0 || !in.take_text("do")) throw_misfit("a variant does not start with its tag");
  const auto found = std::ranges::find(variant.parts, in.value().text(), &Type::tag);
  if (found == variant.parts.end()) throw_misfit("a variant has an unknown tag");
  return found - variant.parts.begin();
}

/// Takes up to `most` items that have the same bytes in both, and returns how many. That is faster than walking both by
/// their type. It looks only a little ahead, since it does not know where the list ends.
std::size_t skip_same_items(std::size_t most, Reader& before, Reader& after) {
  constexpr std::size_t bytes_ahead = 1024;
  Reader ahead = after;
  const char* same_until = after.position() + after.common_prefix(before, bytes_ahead);
  std::size_t count = 0;
  while (count < most && ahead.skip_within(same_until)) ++count;
  before.skip_bytes(ahead.position() - after.position());
  after = ahead;
  return count;
}

/// Each whole_ method takes a value from `in`. Each change_ method takes one from both readers, and returns false with
/// nothing written if they are the same.
class CompactWriter {
 public:
  explicit CompactWriter(std::string& out) : out_(out) {}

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

  /// Most changes are to whole numbers and records, so this part is small enough to be inlined.
  [[gnu::always_inline]] bool change(const Type& type, Reader& before, Reader& after) {
    if (type.kind == Type::Kind::int32 || type.kind == Type::Kind::int64)
      return put_difference(before.integer(), after.integer());
    if (type.kind == Type::Kind::record) return change_record(type, before, after);
    return change_other(type, before, after);
  }

 private:
  void put_byte(unsigned byte) { out_.push_back(static_cast<char>(byte)); }
  void put_action(CompactAction action) { put_byte(static_cast<unsigned>(action)); }

  [[gnu::always_inline]] void put_signed(std::int64_t value) {
    append_varint(out_, static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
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

  bool keep_if(bool is_changed, std::size_t start) {
    if (!is_changed) out_.erase(start);
    return is_changed;
  }

  void whole_optional(const Type& type, bool has_value, Reader& in) {
    put_action(has_value ? CompactAction::replace : CompactAction::remove);
    if (has_value) whole(type.parts.front(), in);
  }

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

  void whole_record(const Type& type, Reader& in) {
    FieldWalk fields(type, in);
    if (type.fields.empty()) put_byte(0);
    for (const Field& field : type.fields) {
      if (fields.find(field)) {
        whole(field.type, in);
      } else {
        put_action(CompactAction::remove);
      }
    }
    fields.finish();
  }

  bool change_other(const Type& type, Reader& before, Reader& after) {
    switch (type.kind) {
      case Type::Kind::optional: return change_optional(type, !before.take_null(), before, !after.take_null(), after);
      case Type::Kind::list: return change_list(type.parts.front(), before, after);
      case Type::Kind::map: return change_map(type.parts.front(), before, after);
      case Type::Kind::variant: return change_variant(type, before, after);
      default: return change_leaf(type, before.value(), after.value());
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

  bool change_optional(const Type& type, bool had_value, Reader& before, bool has_value, Reader& after) {
    if (had_value && has_value) {
      const std::size_t start = out_.size();
      put_action(CompactAction::change);
      return keep_if(change(type.parts.front(), before, after), start);
    }
    if (had_value == has_value) return false;
    if (had_value) before.skip();
    whole_optional(type, has_value, after);
    return true;
  }

  bool change_record(const Type& type, Reader& before, Reader& after) {
    FieldWalk old_fields(type, before);
    FieldWalk new_fields(type, after);
    const std::size_t mask = out_.size();
    bool is_changed = false;
    std::size_t index = 0;
    for (std::size_t bits = 0; bits < type.fields.size(); bits += 8) put_byte(0);
    for (const Field& field : type.fields) {
      const bool was_there = old_fields.find(field);
      const bool is_there = new_fields.find(field);
      if (was_there && is_there ? change(field.type, before, after)
                                : change_optional(field.type, was_there && !before.take_null(), before,
                                                  is_there && !after.take_null(), after)) {
        char& bits = out_[mask + index / 8];
        bits = static_cast<char>(bits | 1 << index % 8);
        is_changed = true;
      }
      ++index;
    }
    old_fields.finish();
    new_fields.finish();
    return keep_if(is_changed, mask);
  }

  bool change_variant(const Type& type, Reader& before, Reader& after) {
    const std::size_t start = out_.size();
    const std::size_t index = index_in_variant(type, after);
    const bool has_same_tag = index == index_in_variant(type, before);
    append_varint(out_, 2 * index + (has_same_tag ? 1 : 0));
    if (has_same_tag) return keep_if(change_record(type.parts[index], before, after), start);
    before.skip();
    whole_record(type.parts[index], after);
    return true;
  }

  bool change_list(const Type& item, Reader& before, Reader& after) {
    const std::size_t start = out_.size();
    const std::size_t old_length = before.list();
    const std::size_t length = after.list();
    const std::size_t kept = std::min(old_length, length);
    append_varint(out_, length);
    append_varint(out_, length - kept);
    const bool has_runs = put_runs(item, kept, before, after);
    before.skip(old_length - kept);
    for (std::size_t index = kept; index < length; ++index) whole(item, after);
    return keep_if(has_runs || length != old_length, start);
  }

  /// A run's count comes before its items. It is kept to one byte, so that it can be raised in place.
  bool put_runs(const Type& item, std::size_t items, Reader& before, Reader& after) {
    constexpr char longest_run = 127;
    std::size_t count_at = 0;
    std::size_t run_end = 0;
    for (std::size_t index = 0; index < items; ++index) {
      const std::size_t start = out_.size();
      const bool starts_run = index == 0 || index != run_end || out_[count_at] == longest_run;
      if (starts_run) {
        put_byte(0);
        append_varint(out_, index - run_end);
      }
      if (!keep_if(change(item, before, after), start)) {
        index += skip_same_items(items - index - 1, before, after);
        continue;
      }
      if (starts_run) count_at = start;
      ++out_[count_at];
      run_end = index + 1;
    }
    put_byte(0);
    return run_end > 0;
  }

  bool change_map(const Type& item, Reader& before, Reader& after) {
    const std::size_t start = out_.size();
    std::map<std::string_view, Node> old_entries;
    for (std::size_t left = before.map(); left > 0; --left) {
      const std::string_view key = before.value().text();
      old_entries.emplace_hint(old_entries.end(), key, before.value());
    }
    for (std::size_t left = after.map(); left > 0; --left) {
      const std::size_t entry_start = out_.size();
      const std::string_view key = after.value().text();
      const auto old = old_entries.extract(key);
      put_entry_head(old ? CompactAction::change : CompactAction::replace, key);
      if (old) {
        Reader old_value(old.mapped().encoded());
        keep_if(change(item, old_value, after), entry_start);
      } else {
        whole(item, after);
      }
    }
    for (const auto& [key, removed] : old_entries) put_entry_head(CompactAction::remove, key);
    if (out_.size() == start) return false;
    put_byte(0);
    return true;
  }

  /// A 0 ends the entries, so their actions count from 1.
  void put_entry_head(CompactAction action, std::string_view key) {
    put_byte(1 + static_cast<unsigned>(action));
    put_key(key);
  }

  std::string& out_;
};

}  // namespace

std::string compact_diff(const Type& type, Node before, Node after) {
  std::string patch;
  if (before == after) return patch;
  Reader old_value(before.encoded());
  Reader new_value(after.encoded());
  CompactWriter(patch).change(type, old_value, new_value);
  return patch;
}

std::string compact_whole(const Type& type, Node value) {
  std::string whole;
  Reader in(value.encoded());
  CompactWriter(whole).whole(type, in);
  return whole;
}

}  // namespace parlor
