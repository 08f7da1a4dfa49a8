#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace parlor {

struct Random;

/// Takes the first code point off `text`; -1 if it is not UTF-8.
std::int32_t take_character(std::string_view& text);
bool is_utf8(std::string_view text);

/// Whether a character is drawn as a space.
bool is_blank(std::int32_t character);
bool is_visible(std::int32_t character);

/// Whether text has up to `max_characters` code points, and no controls.
bool is_line(std::string_view text, std::size_t max_characters);
/// Whether text can serve as a name or an id: a line with something visible in it.
bool is_label(std::string_view text, std::size_t max_characters);

/// The same for labels that differ only in letter case or Unicode normalization.
std::string fold(const std::string& text);

/// Someone's text, made safe for a log line or an error message: quoted, escaped and cut short.
std::string quote(std::string_view text);
/// The same for what a game threw, with room for a traceback.
std::string quote_failure(std::string_view text);

enum class Base64 { standard, url_safe };
std::string to_base64(std::span<const unsigned char> bytes, Base64 alphabet = Base64::standard);
std::optional<std::string> from_base64(std::string_view text);

/// A short name for these bytes, which no others have.
std::string digest(std::string_view bytes);

/// For ids and tokens. It never starts with a hyphen, which a command line would take for a flag.
std::string random_text(Random& entropy, std::size_t bytes);

inline std::span<const unsigned char> bytes_of(std::string_view text) {
  return {reinterpret_cast<const unsigned char*>(text.data()), text.size()};
}

}  // namespace parlor
