#include <array>
#include <bit>
#include <boost/endian/conversion.hpp>

#include "base/numbers.h"
#include "parlor/data.h"

// Each method is flattened, so that a string's append of a few bytes becomes a check and a store, with no call.

namespace parlor {
namespace {

void put(std::string& out, std::uint64_t tag) { out.push_back(static_cast<char>(tag)); }

template <std::size_t width>
void put(std::string& out, unsigned tag, std::uint64_t value) {
  std::array<char, 1 + width> bytes{static_cast<char>(tag)};
  boost::endian::endian_store<std::uint64_t, width, boost::endian::order::big>(
      reinterpret_cast<unsigned char*>(&bytes[1]), value);
  out.append(bytes.data(), bytes.size());
}

/// MessagePack numbers its tags in order of width, and `tag` is that for one byte. `bits` has the highest bit that the
/// value needs.
void put_shortest(std::string& out, unsigned tag, std::uint64_t bits, std::uint64_t value) {
  if (bits <= 0xff) return put<1>(out, tag, value);
  if (bits <= 0xffff) return put<2>(out, tag + 1, value);
  if (bits <= 0xffff'ffff) return put<4>(out, tag + 2, value);
  put<8>(out, tag + 3, value);
}

/// `long_tag` is that for a count of two bytes.
void put_count(std::string& out, unsigned short_tag, unsigned long_tag, std::size_t count) {
  if (count < 16) return put(out, short_tag | count);
  if (count <= 0xffff) return put<2>(out, long_tag, count);
  put<4>(out, long_tag + 1, count);
}

}  // namespace

std::string& detail::scratch_buffer() {
  thread_local std::string buffer;
  buffer.clear();
  return buffer;
}

[[gnu::flatten]] Writer& Writer::null() {
  put(out_, 0xc0);
  return *this;
}

[[gnu::flatten]] Writer& Writer::boolean(bool value) {
  put(out_, value ? 0xc3 : 0xc2);
  return *this;
}

[[gnu::flatten]] Writer& Writer::integer(std::int64_t value) {
  if (value >= 0) return unsigned_integer(value);
  const auto bits = static_cast<std::uint64_t>(value);
  if (value >= -32) {
    put(out_, bits);
  } else {
    put_shortest(out_, 0xd0, ~bits << 1, bits);
  }
  return *this;
}

[[gnu::flatten]] Writer& Writer::unsigned_integer(std::uint64_t value) {
  if (value < 0x80) {
    put(out_, value);
  } else {
    put_shortest(out_, 0xcc, value, value);
  }
  return *this;
}

[[gnu::flatten]] Writer& Writer::real(double value) {
  if (reals_ == Reals::finite) check_finite(value);
  put<8>(out_, 0xcb, std::bit_cast<std::uint64_t>(value));
  return *this;
}

[[gnu::flatten]] Writer& Writer::text(std::string_view value) {
  if (value.size() < 32) {
    put(out_, 0xa0 | value.size());
  } else {
    put_shortest(out_, 0xd9, value.size(), value.size());
  }
  out_ += value;
  return *this;
}

Writer& Writer::bytes(std::string_view value) {
  put_shortest(out_, 0xc4, value.size(), value.size());
  out_ += value;
  return *this;
}

[[gnu::flatten]] Writer& Writer::list(std::size_t items) {
  put_count(out_, 0x90, 0xdc, items);
  return *this;
}

[[gnu::flatten]] Writer& Writer::map(std::size_t entries) {
  put_count(out_, 0x80, 0xde, entries);
  return *this;
}

Writer& Writer::value(Node node) {
  out_ += node.encoded();
  return *this;
}

}  // namespace parlor
