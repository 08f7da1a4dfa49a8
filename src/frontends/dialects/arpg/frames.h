// The tutorial's SocketMessage: a length, a module, a type, and a text as .NET's BinaryWriter writes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace parlor::dialects::arpg {

inline constexpr std::size_t max_request_text = 64 << 10;
/// After a longer text, the stock client loses its place in the stream.
inline constexpr std::size_t max_text = 127;

struct Code {
  std::int32_t module = 0;
  std::int32_t type = 0;

  bool operator==(const Code&) const = default;
};

struct Message {
  Code code;
  std::string_view text;
};

/// Returns the size of the first frame, once all of it is there. Throws BadValue as soon as its header cannot be right.
std::optional<std::size_t> frame_size(std::string_view input);
Message decode(std::string_view frame);

/// Returns the start of a UTF-8 text, in whole characters and with at most `bytes` bytes.
std::string_view head_of(std::string_view text, std::size_t bytes);
/// Cuts the text to max_text.
void put_frame(std::string& out, Code code, std::string_view text);

}  // namespace parlor::dialects::arpg
