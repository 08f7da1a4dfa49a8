// The frames of the "UNet replacement" article, which are the same in both directions.
#pragma once

#include "base/length_prefix.h"

namespace parlor::dialects::unet {

using Id = std::uint16_t;

inline constexpr std::size_t max_length = 64 << 10;
inline constexpr std::size_t max_body_size = max_length - sizeof(Id);

struct Message {
  Id id = 0;
  std::string body{};
  bool operator==(const Message&) const = default;
};

/// Returns the size of the frame at the start of `input`, once all of it is there. Throws BadValue if that size is
/// impossible.
inline std::optional<std::size_t> frame_size(std::string_view input) {
  return prefixed_size(input, sizeof(Id), max_length);
}

inline Message decode_frame(std::string_view frame) {
  frame.remove_prefix(length_prefix_size);
  return {boost::endian::load_little_u16(bytes_of(frame).data()), std::string(frame.substr(sizeof(Id)))};
}

inline std::string encode_frame(const Message& message) { return prefixed_frame(message.id, message.body); }

}  // namespace parlor::dialects::unet
