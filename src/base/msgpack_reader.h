#pragma once

#include <boost/endian/conversion.hpp>

#include "base/msgpack_head.h"

namespace parlor::msgpack {

/// Says how to skip a value whose tag gives its whole size. Most tags do, and skipping is most of the work of reading.
struct Skip {
  std::uint8_t bytes = 0;  // This is 0 if the tag is followed by a length.
  std::uint8_t children = 0;
};

inline constexpr auto skips = table_by_tag([](unsigned tag) {
  const Form form = form_of(tag);
  const bool is_number = form.kind == Kind::integer || form.kind == Kind::real;
  if (!is_number && (form.width > 0 || form.special != Form::none)) return Skip();
  const Head head{form.kind, form.in_tag, 1U + form.width};
  return Skip{static_cast<std::uint8_t>(head.size + head.payload_bytes()), static_cast<std::uint8_t>(head.children())};
});

/// Reads well-formed values from front to back. A Cursor measures each child before its caller looks inside, so it
/// passes over deep values many times. This passes over each byte once, but its caller has to keep count of children.
///
/// Each method takes what it reads. Asking for the wrong kind throws BadValue.
class Reader {
 public:
  explicit Reader(std::string_view encoded) : at_(encoded.data()), end_(encoded.data() + encoded.size()) {}

  const char* position() const { return at_; }
  void skip_bytes(std::size_t count) { at_ += count; }
  Kind next_kind() const { return forms[byte(0)].kind; }

  /// Returns how many of the next bytes are the same in both, up to `most`. It takes nothing.
  std::size_t common_prefix(const Reader& other, std::size_t most = SIZE_MAX) const {
    most = std::min({most, static_cast<std::size_t>(end_ - at_), static_cast<std::size_t>(other.end_ - other.at_)});
    std::size_t size = 0;
    for (; size + 8 <= most; size += 8) {
      if (const std::uint64_t bits = word(size) ^ other.word(size)) return size + std::countr_zero(bits) / 8;
    }
    while (size < most && at_[size] == other.at_[size]) ++size;
    return size;
  }

  /// Takes the next value, unless it reaches beyond `limit`.
  [[gnu::always_inline]] bool skip_within(const char* limit) {
    Reader ahead = *this;
    for (std::uint64_t values = 1; values > 0;) {
      values = values - 1 + ahead.step();
      if (ahead.at_ > limit) return false;
    }
    at_ = ahead.at_;
    return true;
  }

  void skip(std::uint64_t values = 1) {
    while (values > 0) values = values - 1 + step();
  }

  Node value() {
    const char* start = at_;
    skip();
    return Node({start, at_});
  }

  /// Returns false, and takes nothing, if the next value is something else. So does take_text().
  bool take_null() {
    if (byte(0) != 0xc0) return false;
    ++at_;
    return true;
  }

  bool take_text(std::string_view text) {
    if (text.size() >= 32) return take_long_text(text);
    if (byte(0) != (0xa0 | text.size())) return false;
    // Names are short, so a loop is faster than a call of memcmp.
    for (std::size_t index = 0; index < text.size(); ++index) {
      if (at_[1 + index] != text[index]) return false;
    }
    at_ += 1 + text.size();
    return true;
  }

  [[gnu::always_inline]] std::int64_t integer() {
    const unsigned tag = byte(0);
    if (tag < 0x80) return take(1, tag);
    if (tag == 0xcd) return take(3, byte(1) << 8 | byte(2));
    if (tag == 0xcc) return take(2, byte(1));
    return value().integer();
  }

  /// These take only the head, and return the number of items or of entries.
  std::size_t list() { return (byte(0) & 0xf0) == 0x90 ? take(1, byte(0) & 0xf) : long_count(Kind::list); }
  std::size_t map() { return (byte(0) & 0xf0) == 0x80 ? take(1, byte(0) & 0xf) : long_count(Kind::map); }

 private:
  unsigned byte(std::size_t index) const { return static_cast<unsigned char>(at_[index]); }

  std::uint64_t word(std::size_t index) const {
    return boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(at_ + index));
  }

  /// Takes a value that has no children, or else only a head. Returns the number of children. The commonest tags get a
  /// branch, since the processor can guess that and go on, but has to wait for a look-up.
  [[gnu::always_inline]] std::uint64_t step() {
    const unsigned tag = byte(0);
    if ((tag & 0xe0) == 0xa0) return take(1 + (tag & 0x1f), 0);
    if (tag < 0x80) return take(1, 0);
    if (tag == 0xcd) return take(3, 0);
    if (const Skip known = skips[tag]; known.bytes > 0) return take(known.bytes, known.children);
    const Head head = take_head();
    at_ += head.payload_bytes();
    return head.children();
  }

  unsigned take(std::size_t bytes, unsigned result) {
    at_ += bytes;
    return result;
  }

  [[gnu::always_inline]] Head take_head() {
    const Head head = *read_head({at_, end_});
    at_ += head.size;
    return head;
  }

  bool take_long_text(std::string_view text) {
    Reader ahead = *this;
    if (next_kind() != Kind::text || ahead.value().text() != text) return false;
    *this = ahead;
    return true;
  }

  std::size_t long_count(Kind kind) {
    if (next_kind() != kind) throw BadValue(kind == Kind::list ? "expected a list" : "expected a map");
    return take_head().value;
  }

  const char* at_;
  const char* end_;
};

}  // namespace parlor::msgpack
