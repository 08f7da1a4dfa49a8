// The first bytes of a MessagePack value, which say what it is and how long.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "parlor/data.h"

namespace parlor::msgpack {

struct Head {
  Kind kind = Kind::null;
  std::uint64_t value = 0;  // This is a boolean, the bits of an integer or a double, or a length.
  std::size_t size = 1;     // This is the size of the head itself.
  bool negative = false;
  bool extension = false;  // An extension is measured like bytes, so that it can be skipped and refused.

  constexpr std::uint64_t payload_bytes() const { return kind == Kind::text || kind == Kind::bytes ? value : 0; }
  constexpr std::uint64_t children() const {
    if (kind == Kind::map) return 2 * value;
    return kind == Kind::list ? value : 0;
  }
};

/// What a value's first byte says.
struct Form {
  enum Special : std::uint8_t { none, is_signed, single_precision, extension, unused };

  Kind kind = Kind::null;
  std::uint8_t in_tag = 0;  // This is the head's value, if the tag itself holds it.
  std::uint8_t width = 0;   // Otherwise this many bytes after the tag hold the value.
  Special special = none;
};

constexpr Form form_of(unsigned tag) {
  const auto held = [](Kind kind, unsigned value, Form::Special special = Form::none) {
    return Form{kind, static_cast<std::uint8_t>(value), 0, special};
  };
  const auto followed = [](Kind kind, unsigned width, Form::Special special = Form::none) {
    return Form{kind, 0, static_cast<std::uint8_t>(width), special};
  };
  if (tag < 0x80) return held(Kind::integer, tag);
  if (tag < 0x90) return held(Kind::map, tag - 0x80);
  if (tag < 0xa0) return held(Kind::list, tag - 0x90);
  if (tag < 0xc0) return held(Kind::text, tag - 0xa0);
  if (tag < 0xc2) return held(Kind::null, 0, tag == 0xc0 ? Form::none : Form::unused);
  if (tag < 0xc4) return held(Kind::boolean, tag - 0xc2);
  if (tag < 0xc7) return followed(Kind::bytes, 1U << (tag - 0xc4));
  if (tag < 0xca) return followed(Kind::bytes, 1U << (tag - 0xc7), Form::extension);
  if (tag < 0xcb) return followed(Kind::real, 4, Form::single_precision);
  if (tag < 0xcc) return followed(Kind::real, 8);
  if (tag < 0xd0) return followed(Kind::integer, 1U << (tag - 0xcc));
  if (tag < 0xd4) return followed(Kind::integer, 1U << (tag - 0xd0), Form::is_signed);
  if (tag < 0xd9) return held(Kind::bytes, 1U << (tag - 0xd4), Form::extension);
  if (tag < 0xdc) return followed(Kind::text, 1U << (tag - 0xd9));
  if (tag < 0xde) return followed(Kind::list, 2U << (tag - 0xdc));
  if (tag < 0xe0) return followed(Kind::map, 2U << (tag - 0xde));
  return held(Kind::integer, tag, Form::is_signed);
}

template <class Describe>
constexpr auto table_by_tag(Describe describe) {
  std::array<decltype(describe(0U)), 256> table{};
  for (unsigned tag = 0; tag < table.size(); ++tag) table[tag] = describe(tag);
  return table;
}

inline constexpr auto forms = table_by_tag(form_of);

/// Returns nothing if the bytes end too soon or start with the one unused tag. It is inlined so that each caller pays
/// only for what it uses.
[[gnu::always_inline]] inline std::optional<Head> read_head(std::string_view bytes) {
  if (bytes.empty()) return std::nullopt;
  const Form form = forms[static_cast<unsigned char>(bytes[0])];
  if (bytes.size() <= form.width) return std::nullopt;
  Head head{form.kind, form.in_tag, 1U + form.width};
  for (unsigned i = 1; i <= form.width; ++i) head.value = head.value << 8 | static_cast<unsigned char>(bytes[i]);
  if (form.special == Form::none) return head;

  if (form.special == Form::unused) return std::nullopt;
  if (form.special == Form::extension) {
    ++head.value;  // Its type is one more byte.
    head.extension = true;
  }
  if (form.special == Form::single_precision)
    head.value = std::bit_cast<std::uint64_t, double>(std::bit_cast<float>(static_cast<std::uint32_t>(head.value)));
  if (form.special == Form::is_signed) {
    const int unused_bits = 64 - 8 * std::max<int>(form.width, 1);
    const std::int64_t extended = static_cast<std::int64_t>(head.value << unused_bits) >> unused_bits;
    head.value = extended;
    head.negative = extended < 0;
  }
  return head;
}

}  // namespace parlor::msgpack
