// The difference between two values of one type, with no names and with small numbers small. docs/patches.md gives the
// format. Each type here must be a result of compact_type() or read_compact_type().
#pragma once

#include <span>

#include "parlor/schema.h"

namespace parlor {

/// A reader refuses to build a value that is larger than this as MessagePack.
inline constexpr std::size_t max_patched_bytes = 1 << 20;
/// A difference is sent only between numbers this near to zero, so a client can add it with doubles.
inline constexpr std::int64_t max_delta_base = 1'000'000'000'000'000;

/// How an optional, a map's entry or an entity changes.
enum class CompactAction : std::uint8_t { remove, replace, change };

/// Returns nothing if the two are the same. Both must be as encode() writes them, with fields in their declared order.
/// Throws BadValue if one does not fit the type, or if the patch would hold what inspect() refuses.
std::string compact_diff(const Type& type, Node before, Node after);
/// Does the same for a client that may hold any of the earlier values, or `after`. They are at most max_earlier_values.
std::string cumulative_diff(const Type& type, std::span<const Node> earlier, Node after);
std::string compact_whole(const Type& type, Node value);

/// Throws BadValue for a malformed patch. The result has its fields in their declared order, and its maps sorted.
Data apply_compact(const Type& type, Node before, std::string_view patch, bool is_cumulative = false);

[[gnu::always_inline, gnu::flatten]] inline void append_varint(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<char>(value | 0x80));
  out.push_back(static_cast<char>(value));
}

/// Reads one part after another from bytes that it does not trust. It throws BadValue for what is malformed.
class CompactReader {
 public:
  explicit CompactReader(std::string_view bytes, bool is_cumulative = false)
      : rest_(bytes), is_cumulative_(is_cumulative) {}

  bool at_end() const { return rest_.empty(); }
  std::uint64_t varint();
  Data whole(const Type& type);
  Data changed(const Type& type, Node before);

 private:
  std::string_view rest_;
  bool is_cumulative_;
};

}  // namespace parlor
