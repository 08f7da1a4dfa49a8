#include "base/names.h"

#include <unicode/uspoof.h>
#include <utf8proc.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "base/text.h"

namespace parlor {
namespace {

void append_character(std::string& text, std::int32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(character, bytes.data()));
}

/// Returns the visible characters, with one space between words.
std::string words_of(std::string_view text) {
  std::string words;
  bool after_blank = false;
  while (!text.empty()) {
    const std::int32_t character = take_character(text);
    after_blank = after_blank || is_blank(character);
    if (!is_visible(character)) continue;
    if (after_blank && !words.empty()) words += ' ';
    after_blank = false;
    append_character(words, character);
  }
  return words;
}

std::string upper_case(std::string_view text) {
  std::string upper;
  while (!text.empty()) append_character(upper, utf8proc_toupper(take_character(text)));
  return upper;
}

/// Replaces each character by the one that stands for all that look like it. This uses ICU's C interface, which links
/// across compilers.
std::string skeleton(const std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<USpoofChecker, void (*)(USpoofChecker*)> checker(uspoof_open(&status), uspoof_close);
  const std::int32_t size = uspoof_getSkeletonUTF8(checker.get(), 0, text.c_str(), -1, nullptr, 0, &status);
  if (status == U_BUFFER_OVERFLOW_ERROR) status = U_ZERO_ERROR;
  std::string result(size, '\0');
  uspoof_getSkeletonUTF8(checker.get(), 0, text.c_str(), -1, result.data(), size + 1, &status);
  if (U_FAILURE(status)) throw std::runtime_error(std::string("cannot compare names: ") + u_errorName(status));
  return result;
}

/// Replaces look-alikes before it folds the case, since some are alike in only one case, as Greek "ν" and "v" are.
std::string by_shape(const std::string& words) {
  std::string shapes = skeleton(words);
  // "I" has become "l" by now, so "L" must not become "l" too. A control character is safe here, because no name has
  // one.
  std::ranges::replace(shapes, 'L', '\x01');
  return skeleton(fold(shapes));
}

/// Folds the case first, and then uses capitals, in which Latin, Greek and Cyrillic have the most in common.
std::string by_letter(const std::string& words) { return skeleton(upper_case(fold(words))); }

}  // namespace

std::array<std::string, 2> name_keys(std::string_view name) {
  const std::string words = words_of(name);
  return {digest("shape " + by_shape(words)), digest("letter " + by_letter(words))};
}

}  // namespace parlor
