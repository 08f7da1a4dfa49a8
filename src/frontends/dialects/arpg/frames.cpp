#include "frontends/dialects/arpg/frames.h"

#include <fmt/core.h>

#include <array>
#include <boost/endian/conversion.hpp>

#include "base/text.h"
#include "parlor/data.h"

namespace parlor::dialects::arpg {
namespace {

constexpr std::size_t numbers_size = 12;
constexpr std::size_t max_count_size = 5;

struct Extent {
  std::size_t start;
  std::size_t size;
};

std::int32_t number_in(std::string_view frame, std::size_t index) {
  return boost::endian::load_little_s32(bytes_of(frame).data() + 4 * index);
}

/// The count has seven bits in each byte, and the lowest bits come first.
std::optional<Extent> text_in(std::string_view input) {
  std::uint64_t size = 0;
  for (std::size_t index = 0; numbers_size + index < input.size(); ++index) {
    const unsigned char byte = bytes_of(input)[numbers_size + index];
    size |= std::uint64_t{byte & 0x7fU} << (7 * index);
    if (size > max_request_text) throw BadValue("a text is at most 64 KiB");
    if (byte < 0x80) return Extent{numbers_size + index + 1, size};
    if (index + 1 == max_count_size) throw BadValue("a text's count is at most five bytes");
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::size_t> frame_size(std::string_view input) {
  const std::optional<Extent> text = text_in(input);
  if (!text) return std::nullopt;
  const std::size_t size = text->start + text->size;
  // The stock client counts one byte for the count, however many it writes.
  const std::int32_t length = number_in(input, 0);
  if (std::cmp_not_equal(length, size) && std::cmp_not_equal(length, numbers_size + 1 + text->size))
    throw BadValue(fmt::format("a frame of {} bytes gives its length as {}", size, length));
  return input.size() < size ? std::nullopt : std::optional(size);
}

Message decode(std::string_view frame) {
  return {{number_in(frame, 1), number_in(frame, 2)}, frame.substr(text_in(frame).value().start)};
}

std::string_view head_of(std::string_view text, std::size_t bytes) {
  while (bytes > 0 && bytes < text.size() && (bytes_of(text)[bytes] & 0xc0) == 0x80) --bytes;
  return text.substr(0, bytes);
}

void put_frame(std::string& out, Code code, std::string_view text) {
  text = head_of(text, max_text);
  std::array<unsigned char, numbers_size + 1> head{};
  boost::endian::store_little_s32(head.data(), static_cast<std::int32_t>(head.size() + text.size()));
  boost::endian::store_little_s32(&head[4], code.module);
  boost::endian::store_little_s32(&head[8], code.type);
  head.back() = static_cast<unsigned char>(text.size());
  out.append(head.begin(), head.end()).append(text);
}

}  // namespace parlor::dialects::arpg
