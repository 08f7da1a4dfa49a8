// Frames that start with a little-endian u32 count of the bytes after it.
#pragma once

#include <fmt/core.h>

#include <boost/endian/conversion.hpp>

#include "base/text.h"
#include "parlor/data.h"

namespace parlor {

inline constexpr std::size_t length_prefix_size = 4;

/// Returns the size of the frame at the start of `input`, once all of it is there. Throws BadValue for a count out of
/// range.
inline std::optional<std::size_t> prefixed_size(std::string_view input, std::size_t least, std::size_t most) {
  if (input.size() < length_prefix_size) return std::nullopt;
  const std::size_t count = boost::endian::load_little_u32(bytes_of(input).data());
  if (count < least || count > most) {
    throw BadValue(fmt::format("a frame's length is {} to {}, not {}", least, most, count));
  }
  const std::size_t size = length_prefix_size + count;
  return input.size() < size ? std::nullopt : std::optional(size);
}

/// Makes a frame that holds `code`, which says what kind of frame it is, and then `text`.
template <class Code>
std::string prefixed_frame(Code code, std::string_view text) {
  using namespace boost::endian;
  std::string frame(length_prefix_size + sizeof code, '\0');
  auto* head = reinterpret_cast<unsigned char*>(frame.data());
  store_little_u32(head, static_cast<std::uint32_t>(sizeof code + text.size()));
  endian_store<Code, sizeof code, order::little>(head + length_prefix_size, code);
  return frame.append(text);
}

}  // namespace parlor
