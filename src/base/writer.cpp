#include <bit>

#include "parlor/data.h"

namespace parlor {
namespace {

void put(std::string& out, std::uint64_t tag) { out += static_cast<char>(tag); }

void put(std::string& out, std::uint64_t tag, std::uint64_t value, int width) {
  put(out, tag);
  while (width-- > 0) put(out, value >> (8 * width));
}

/// MessagePack numbers its tags in order of width, so the shortest form is `tag` plus the doublings needed.
void put_shortest(std::string& out, unsigned tag, int width, int bits_needed, std::uint64_t value) {
  for (; 8 * width < bits_needed; width *= 2) ++tag;
  put(out, tag, value, width);
}

void put_unsigned(std::string& out, unsigned tag, int width, std::uint64_t value) {
  put_shortest(out, tag, width, static_cast<int>(std::bit_width(value)), value);
}

}  // namespace

std::string& detail::scratch_buffer() {
  thread_local std::string buffer;
  buffer.clear();
  return buffer;
}

Writer& Writer::null() {
  put(out_, 0xc0);
  return *this;
}

Writer& Writer::boolean(bool value) {
  put(out_, value ? 0xc3 : 0xc2);
  return *this;
}

Writer& Writer::integer(std::int64_t value) {
  if (value >= 0) return unsigned_integer(value);
  const auto bits = static_cast<std::uint64_t>(value);
  if (value >= -32) {
    put(out_, bits);
  } else {
    put_shortest(out_, 0xd0, 1, static_cast<int>(std::bit_width(~bits)) + 1, bits);
  }
  return *this;
}

Writer& Writer::unsigned_integer(std::uint64_t value) {
  if (value < 0x80) {
    put(out_, value);
  } else {
    put_unsigned(out_, 0xcc, 1, value);
  }
  return *this;
}

Writer& Writer::real(double value) {
  put(out_, 0xcb, std::bit_cast<std::uint64_t>(value), 8);
  return *this;
}

Writer& Writer::text(std::string_view value) {
  if (value.size() < 32) {
    put(out_, 0xa0 | value.size());
  } else {
    put_unsigned(out_, 0xd9, 1, value.size());
  }
  out_ += value;
  return *this;
}

Writer& Writer::bytes(std::string_view value) {
  put_unsigned(out_, 0xc4, 1, value.size());
  out_ += value;
  return *this;
}

Writer& Writer::list(std::size_t items) {
  if (items < 16) {
    put(out_, 0x90 | items);
  } else {
    put_unsigned(out_, 0xdc, 2, items);
  }
  return *this;
}

Writer& Writer::map(std::size_t entries) {
  if (entries < 16) {
    put(out_, 0x80 | entries);
  } else {
    put_unsigned(out_, 0xde, 2, entries);
  }
  return *this;
}

Writer& Writer::value(Node node) {
  out_ += node.encoded();
  return *this;
}

}  // namespace parlor
