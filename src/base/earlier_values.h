// What the writers of patches share, to walk one or more earlier values beside the new one.
#pragma once

#include <boost/container/small_vector.hpp>
#include <map>
#include <span>

#include "base/assert.h"
#include "base/msgpack_reader.h"
#include "base/patch.h"

namespace parlor {

/// A reader for each earlier value. With an extent of 1, the compiler leaves out every loop over them.
template <std::size_t Extent>
using EarlierValues = std::span<msgpack::Reader, Extent>;

template <class T, std::size_t Extent>
using ForEachEarlier = std::array<T, std::min(Extent, max_earlier_values)>;

using Readers = boost::container::small_vector<msgpack::Reader, 8>;

/// Leaves out the values that are the same as `after`, since any cumulative patch leaves such a value as it is.
inline Readers readers_of_other_values(std::span<const Node> earlier, Node after) {
  PARLOR_ASSERT(earlier.size() <= max_earlier_values);
  Readers readers;
  for (const Node value : earlier) {
    if (value.encoded() != after.encoded()) readers.emplace_back(value.encoded());
  }
  return readers;
}

template <std::size_t Extent>
std::size_t common_prefix(EarlierValues<Extent> before, const msgpack::Reader& after, std::size_t most) {
  for (const msgpack::Reader& old : before) most = after.common_prefix(old, most);
  return most;
}

/// Takes up to `most` values that have the same bytes in all, and returns how many. That is faster than walking each.
/// It looks only a little ahead, since it does not know where their list or map ends.
template <std::size_t Extent>
std::size_t skip_same_values(std::size_t most, EarlierValues<Extent> before, msgpack::Reader& after) {
  constexpr std::size_t bytes_ahead = 1024;
  msgpack::Reader ahead = after;
  const char* same_until = after.position() + common_prefix(before, after, bytes_ahead);
  std::size_t count = 0;
  while (count < most && ahead.skip_within(same_until)) ++count;
  for (msgpack::Reader& old : before) old.skip_bytes(ahead.position() - after.position());
  after = ahead;
  return count;
}

/// Takes the heads of the earlier lists.
template <std::size_t Extent>
class EarlierLists {
 public:
  EarlierLists(EarlierValues<Extent> before, std::size_t length) : before_(before), kept_(length) {
    for (std::size_t index = 0; index < before.size(); ++index) {
      lengths_[index] = static_cast<std::uint32_t>(before[index].list());
      kept_ = std::min<std::size_t>(kept_, lengths_[index]);
      has_other_length_ = has_other_length_ || lengths_[index] != length;
    }
  }

  /// Returns how many items all of them have, and the new list too.
  std::size_t kept() const { return kept_; }
  bool has_other_length() const { return has_other_length_; }

  /// Call it after the kept items have been taken.
  void skip_rest() const {
    for (std::size_t index = 0; index < before_.size(); ++index) before_[index].skip(lengths_[index] - kept_);
  }

 private:
  EarlierValues<Extent> before_;
  ForEachEarlier<std::uint32_t, Extent> lengths_{};
  std::size_t kept_;
  bool has_other_length_ = false;
};

/// Takes a map from each reader. `on_kept(key, values)` is for a key that all of them have, `on_added(key)` for another
/// key of the new map, and `on_removed(key)` for the rest. The first two must take the key's values.
template <std::size_t Extent>
void match_entries(EarlierValues<Extent> before, msgpack::Reader& after, const auto& on_kept, const auto& on_added,
                   const auto& on_removed) {
  const std::size_t entries = after.map();
  std::size_t fewest = entries;
  ForEachEarlier<std::uint32_t, Extent> old_entries{};
  for (std::size_t index = 0; index < before.size(); ++index) {
    old_entries[index] = static_cast<std::uint32_t>(before[index].map());
    fewest = std::min<std::size_t>(fewest, old_entries[index]);
  }

  // Most maps keep their keys, and the order of them.
  std::size_t matched = 0;
  for (; matched < fewest; ++matched) {
    const Node key = msgpack::Reader(after).value();
    const std::size_t size = key.encoded().size();
    if (common_prefix(before, after, size) < size) break;
    for (msgpack::Reader& old : before) old.skip_bytes(size);
    after.skip_bytes(size);
    on_kept(key.text(), before);
  }

  std::map<std::string_view, Readers> unmatched;
  for (std::size_t index = 0; index < before.size(); ++index) {
    for (std::size_t entry = matched; entry < old_entries[index]; ++entry) {
      Readers& values = unmatched.try_emplace(unmatched.end(), before[index].value().text())->second;
      const Node value = before[index].value();
      if (values.size() == index) values.emplace_back(value.encoded());
    }
  }
  for (; matched < entries; ++matched) {
    const std::string_view key = after.value().text();
    const auto old = unmatched.extract(key);
    if (old && old.mapped().size() == before.size()) {
      on_kept(key, EarlierValues<Extent>(old.mapped().data(), before.size()));
    } else {
      on_added(key);
    }
  }
  for (const auto& [key, values] : unmatched) on_removed(key);
}

}  // namespace parlor
