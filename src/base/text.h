#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace parlor {

struct Random;

/// Removes the first code point from `text`, and returns it. Returns -1 if it is not UTF-8.
std::int32_t take_character(std::string_view& text);
bool is_utf8(std::string_view text);

/// Returns whether a character is drawn as a space.
bool is_blank(std::int32_t character);
bool is_visible(std::int32_t character);

/// Returns whether the text has at most `max_characters` code points, and no control characters.
bool is_line(std::string_view text, std::size_t max_characters);
/// Returns whether the text can serve as a name or an id. It must be a line with something visible in it.
bool is_label(std::string_view text, std::size_t max_characters);

/// Returns the same text for labels that differ only in letter case or Unicode normalization.
std::string fold(const std::string& text);

/// Makes untrusted text safe for a log line or an error message. The result is quoted, escaped and cut short.
std::string quote(std::string_view text);
/// This is like quote(), but leaves room for a traceback, and hides secrets. Use it for what a game threw.
std::string quote_failure(std::string_view text);

enum class Base64 { standard, url_safe };
std::string to_base64(std::span<const unsigned char> bytes, Base64 alphabet = Base64::standard);
std::optional<std::string> from_base64(std::string_view text);

/// Returns a short hash, which no other bytes have.
std::string digest(std::string_view bytes);

/// Use this for ids and tokens. The text never starts with a hyphen, which a command line would take for a flag.
std::string random_text(Random& entropy, std::size_t bytes);

inline std::string_view chars_of(std::span<const unsigned char> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline std::span<const unsigned char> bytes_of(std::string_view text) {
  return {reinterpret_cast<const unsigned char*>(text.data()), text.size()};
}

}  // namespace parlor
