#include "base/text.h"

#include <fmt/format.h>
#include <sodium.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/secrets.h"
#include "parlor/random.h"

namespace parlor {
namespace {

/// This includes characters that would break a line, or reverse the direction of the text around them.
bool is_control(utf8proc_int32_t character) {
  const utf8proc_category_t category = utf8proc_category(character);
  const bool overrides_direction =
      (character >= 0x202a && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP ||
         overrides_direction;
}

std::string quote_up_to(std::size_t max_bytes, std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty() && quoted.size() < max_bytes) {
    const std::string_view start = text;
    const utf8proc_int32_t character = take_character(text);
    const std::string_view bytes = start.substr(0, start.size() - text.size());
    if (character < 0 || is_control(character)) {
      for (const unsigned char byte : bytes_of(bytes)) quoted += fmt::format("\\x{:02x}", byte);
    } else {
      quoted.append(character == '"' || character == '\\' ? "\\" : "").append(bytes);
    }
  }
  return quoted + (text.empty() ? "\"" : "\"...");
}

}  // namespace

std::int32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = -1;
  const auto size = utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &character);
  text.remove_prefix(std::max<utf8proc_ssize_t>(size, 1));
  return character;
}

bool is_utf8(std::string_view text) {
  if (std::ranges::all_of(bytes_of(text), [](unsigned char byte) { return byte < 0x80; })) return true;
  while (!text.empty()) {
    if (take_character(text) < 0) return false;
  }
  return true;
}

bool is_blank(std::int32_t character) {
  // Hangul's fillers, the empty Braille pattern, the object placeholder and the null notehead are drawn as spaces.
  constexpr std::array others{0x115f, 0x1160, 0x3164, 0xffa0, 0x2800, 0xfffc, 0x1d159};
  return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS || std::ranges::count(others, character) > 0;
}

bool is_visible(std::int32_t character) {
  return character >= 0 && !is_control(character) && !is_blank(character) &&
         utf8proc_category(character) != UTF8PROC_CATEGORY_CF && utf8proc_get_property(character)->ignorable == 0;
}

bool is_line(std::string_view text, std::size_t max_characters) {
  for (std::size_t characters = 1; !text.empty(); ++characters) {
    const utf8proc_int32_t character = take_character(text);
    if (character < 0 || is_control(character) || characters > max_characters) return false;
  }
  return true;
}

bool is_label(std::string_view text, std::size_t max_characters) {
  if (!is_line(text, max_characters)) return false;
  while (!text.empty()) {
    if (is_visible(take_character(text))) return true;
  }
  return false;
}

std::string fold(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> folded(utf8proc_NFKC_Casefold(bytes_of(text).data()),
                                                                  std::free);
  return folded ? reinterpret_cast<const char*>(folded.get()) : "";
}

// This does not use fmt's "{:?}", which in version 9 aborts on a character that is cut short.
std::string quote(std::string_view text) { return quote_up_to(200, text); }
std::string quote_failure(std::string_view text) { return quote_up_to(2000, without_secrets(text)); }

std::string to_base64(std::span<const unsigned char> bytes, Base64 alphabet) {
  const int variant =
      alphabet == Base64::standard ? sodium_base64_VARIANT_ORIGINAL : sodium_base64_VARIANT_URLSAFE_NO_PADDING;
  std::string text(sodium_base64_encoded_len(bytes.size(), variant), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), variant);
  text.pop_back();  // Remove the terminator.
  return text;
}

std::string digest(std::string_view bytes) {
  std::array<unsigned char, 18> hash{};
  crypto_generichash(hash.data(), hash.size(), bytes_of(bytes).data(), bytes.size(), nullptr, 0);
  return to_base64(hash, Base64::url_safe);
}

std::string random_text(Random& entropy, std::size_t bytes) {
  std::vector<std::uint8_t> random(bytes);
  entropy.fill(random);
  std::string text = to_base64(random, Base64::url_safe);
  return text.starts_with('-') ? random_text(entropy, bytes) : text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(), nullptr,
                        &size, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace parlor
