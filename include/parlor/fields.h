// One field list a type, from which its MessagePack, JSON, patches and snapshots all follow.
//
// A field is a bool, a finite number, a Rounded, a std::string, an enum, a struct with a field list, or a
// std::optional, std::vector, std::array or std::variant of those, or a std::map of them by std::string. Each struct in
// a variant has a `static constexpr std::string_view name`, which travels under the key "do". A struct travels as a
// map, or as a list if it has `static constexpr bool packed = true`. With `static constexpr bool omits_nulls = true`,
// its map leaves out the optional fields that are empty.
#pragma once

#include <algorithm>
#include <array>
#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>
#include <boost/describe/enum_from_string.hpp>
#include <boost/describe/enum_to_string.hpp>
#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <concepts>
#include <limits>
#include <map>
#include <variant>
#include <vector>

#include "parlor/data.h"
#include "parlor/rounded.h"

/// Put these macros after the type, in its namespace. A struct with no fields needs no list.
#define PARLOR_FIELDS(Type, ...) BOOST_DESCRIBE_STRUCT(Type, (), (__VA_ARGS__))
#define PARLOR_ENUM(Type, ...) BOOST_DESCRIBE_ENUM(Type, __VA_ARGS__)

namespace parlor {

/// Says what decoding does about a field that is missing. An optional field may always be left out.
enum class Missing { refuse, keep_default };

namespace detail {

template <class T, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Args>
constexpr bool is_a<Template<Args...>, Template> = true;

template <class T>
constexpr bool is_optional = is_a<T, std::optional>;

template <class T>
constexpr bool is_array = false;
template <class T, std::size_t size>
constexpr bool is_array<std::array<T, size>> = true;

template <class T>
constexpr int scale_of = 0;
template <int scale>
constexpr int scale_of<Rounded<scale>> = scale;

template <class T>
constexpr bool is_packed = requires {
  requires std::same_as<decltype(&T::packed), const bool*>;  // This rules out an ordinary field of that name.
  requires T::packed;
};

template <class T>
constexpr bool omits_nulls = requires {
  requires std::same_as<decltype(&T::omits_nulls), const bool*>;
  requires T::omits_nulls;
};

template <class T, class Member>
bool is_left_out(const Member& member) {
  if constexpr (omits_nulls<T> && is_optional<Member>) return !member;
  return false;
}

template <class T, class Visit>
void for_each_field(Visit visit) {
  if constexpr (!std::is_empty_v<T>) {
    using namespace boost::describe;
    static_assert(has_describe_members<T>::value, "this type needs PARLOR_FIELDS, or cannot be a field");
    boost::mp11::mp_for_each<describe_members<T, mod_public | mod_inherited>>(visit);
  }
}

template <class T>
void write(Writer& out, const T& value);

template <class T>
void write_struct(Writer& out, const T& value, std::string_view tag = {}) {
  std::size_t entries = tag.empty() ? 0 : 1;
  for_each_field<T>([&](auto field) { entries += is_left_out<T>(value.*field.pointer) ? 0 : 1; });
  if constexpr (is_packed<T>) {
    out.list(entries);
  } else {
    out.map(entries);
    if (!tag.empty()) out.text("do").text(tag);
  }
  const char* name = "";
  try {
    for_each_field<T>([&](auto field) {
      name = field.name;
      if constexpr (is_packed<T>) {
        write(out, value.*field.pointer);
      } else if (!is_left_out<T>(value.*field.pointer)) {
        write(out.text(field.name), value.*field.pointer);
      }
    });
  } catch (const BadNumber& error) {
    error.throw_inside(name);
  }
}

template <class T>
void write_list(Writer& out, const T& items) {
  out.list(items.size());
  for (std::size_t index = 0; index < items.size(); ++index) {
    try {
      write<std::remove_cv_t<typename T::value_type>>(out, items[index]);
    } catch (const BadNumber& error) {
      error.throw_inside(index);
    }
  }
}

template <class T>
void write_map(Writer& out, const T& entries) {
  out.map(entries.size());
  for (const auto& [key, item] : entries) {
    try {
      write(out.text(key), item);
    } catch (const BadNumber& error) {
      error.throw_inside(key);
    }
  }
}

template <class T>
void write(Writer& out, const T& value) {
  if constexpr (std::same_as<T, bool>) {
    out.boolean(value);
  } else if constexpr (std::signed_integral<T>) {
    out.integer(value);
  } else if constexpr (std::unsigned_integral<T>) {
    out.unsigned_integer(value);
  } else if constexpr (std::floating_point<T>) {
    out.real(value);
  } else if constexpr (scale_of<T> != 0) {
    out.real(round_to_scale(value, scale_of<T>));
  } else if constexpr (std::is_enum_v<T>) {
    out.text(boost::describe::enum_to_string(value, ""));
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    out.text(value);
  } else if constexpr (std::same_as<T, Data>) {
    out.value(value.node());
  } else if constexpr (is_optional<T>) {
    if (value) {
      write(out, *value);
    } else {
      out.null();
    }
  } else if constexpr (is_a<T, std::vector> || is_array<T>) {
    write_list(out, value);
  } else if constexpr (is_a<T, std::map>) {
    write_map(out, value);
  } else if constexpr (is_a<T, std::variant>) {
    std::visit([&]<class Choice>(const Choice& choice) { write_struct(out, choice, Choice::name); }, value);
  } else {
    write_struct(out, value);
  }
}

template <class T>
Data encode_with(Reals reals, const T& value) {
  std::string& encoded = scratch_buffer();
  Writer out(encoded, reals);
  write(out, value);
  return Data(Node(encoded));
}

/// Returns whether the two would be encoded alike.
template <class T>
bool same_fields(const T& one, const T& other) {
  if constexpr (std::floating_point<T>) {
    return one == other && std::signbit(one) == std::signbit(other);
  } else if constexpr (std::integral<T> || std::is_enum_v<T> || scale_of<T> != 0 || std::same_as<T, Data>) {
    return one == other;
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    return std::string_view(one) == std::string_view(other);
  } else if constexpr (is_optional<T>) {
    return one && other ? same_fields(*one, *other) : !one && !other;
  } else if constexpr (is_a<T, std::vector> || is_array<T>) {
    using Item = std::remove_cv_t<typename T::value_type>;
    return std::equal(one.begin(), one.end(), other.begin(), other.end(),
                      [](const Item& left, const Item& right) { return same_fields(left, right); });
  } else if constexpr (is_a<T, std::map>) {
    return std::equal(one.begin(), one.end(), other.begin(), other.end(), [](const auto& left, const auto& right) {
      return same_fields(left.first, right.first) && same_fields(left.second, right.second);
    });
  } else if constexpr (is_a<T, std::variant>) {
    return one.index() == other.index() &&
           std::visit([&]<class Choice>(const Choice& choice) { return same_fields(choice, std::get<Choice>(other)); },
                      one);
  } else {
    bool same = true;
    for_each_field<T>([&](auto field) { same = same && same_fields(one.*field.pointer, other.*field.pointer); });
    return same;
  }
}

template <class T>
void read(Node node, T& value, Missing missing);

template <std::integral T>
void read_integer(Node node, T& value) {
  using Limits = std::numeric_limits<T>;
  const auto take = [&](auto number) {
    if (std::cmp_less(number, Limits::min()) || std::cmp_greater(number, Limits::max())) {
      throw BadValue("expected a number from " + std::to_string(Limits::min()) + " to " +
                     std::to_string(Limits::max()));
    }
    value = static_cast<T>(number);
  };
  if (node.is_negative()) {
    take(node.integer());
  } else {
    take(node.unsigned_integer());
  }
}

/// A finite number from a client must not become an infinity in a float. This throws BadValue, except in a replay,
/// because format 5 accepted and stored such commands.
void refuse_float_overflow();

template <std::floating_point T>
void read_real(Node node, T& value) {
  const double number = node.number();
  if (std::isfinite(number) && std::abs(number) > std::numeric_limits<T>::max()) refuse_float_overflow();
  value = static_cast<T>(number);
}

template <class T>
void read_enum(Node node, T& value) {
  std::string names;
  bool found = false;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<T>>([&](auto choice) {
    if (node.text() == choice.name) {
      value = choice.value;
      found = true;
    }
    if (!found) names.append(" ").append(choice.name);
  });
  if (!found) throw BadValue("expected one of:" + names);
}

template <class T>
void read_variant(Node node, T& value, Missing missing) {
  const std::optional<Node> tag = node.find("do");
  const std::string_view wanted = tag && tag->kind() == Kind::text ? tag->text() : "";
  std::string names;
  bool found = false;
  boost::mp11::mp_for_each<T>([&]<class Choice>(const Choice&) {
    if (wanted == Choice::name) {
      read(node, value.template emplace<Choice>(), missing);
      found = true;
    }
    if (!found) names.append(" ").append(Choice::name);
  });
  if (!found) throw BadValue("do: expected one of:" + names);
}

template <class T>
void read_struct(Node node, T& value, Missing missing) {
  if (node.kind() != Kind::map) throw BadValue("expected a map");
  Cursor in_order = node.entries();
  for_each_field<T>([&](auto field) {
    auto& member = value.*field.pointer;
    try {
      if (const std::optional<Node> entry = node.find(field.name, in_order)) {
        read(*entry, member, missing);
      } else if (missing == Missing::refuse && !is_optional<std::remove_cvref_t<decltype(member)>>) {
        throw BadValue("missing");
      }
    } catch (const BadValue& error) {
      throw BadValue(std::string(field.name) + ": " + error.what());
    }
  });
}

template <class T>
void read(Node node, T& value, Missing missing) {
  if constexpr (std::same_as<T, bool>) {
    value = node.boolean();
  } else if constexpr (std::integral<T>) {
    read_integer(node, value);
  } else if constexpr (std::floating_point<T>) {
    read_real(node, value);
  } else if constexpr (scale_of<T> != 0) {
    value = round_to_scale(node.number(), scale_of<T>);
  } else if constexpr (std::is_enum_v<T>) {
    read_enum(node, value);
  } else if constexpr (std::same_as<T, std::string>) {
    value = node.text();
  } else if constexpr (std::same_as<T, Data>) {
    value = Data(node);
  } else if constexpr (is_optional<T>) {
    if (node.kind() == Kind::null) {
      value.reset();
    } else {
      read(node, value.emplace(typename T::value_type()), missing);
    }
  } else if constexpr (is_a<T, std::vector>) {
    value.clear();
    for (Cursor items = node.items(); items;) {
      typename T::value_type item{};
      read(items.next(), item, missing);
      value.push_back(std::move(item));
    }
  } else if constexpr (is_array<T>) {
    Cursor items = node.items();
    if (items.left() != value.size()) throw BadValue("expected a list of " + std::to_string(value.size()));
    for (auto& item : value) read(items.next(), item, missing);
  } else if constexpr (is_a<T, std::map>) {
    value.clear();
    for (Cursor entries = node.entries(); entries;) {
      auto& item = value[std::string(entries.next().text())];
      read(entries.next(), item, missing);
    }
  } else if constexpr (is_a<T, std::variant>) {
    read_variant(node, value, missing);
  } else if constexpr (is_packed<T>) {
    Cursor items = node.items();
    for_each_field<T>([&](auto field) { read(items.next(), value.*field.pointer, missing); });
  } else {
    read_struct(node, value, missing);
  }
}

}  // namespace detail

/// Throws BadNumber, which names the field, for a NaN or an infinity.
template <class T>
Data encode(const T& value) {
  return detail::encode_with(Reals::finite, value);
}

/// Ignores unknown keys. Throws BadValue, which names the field.
template <class T>
T decode(Node node, Missing missing = Missing::refuse) {
  T value{};
  detail::read(node, value, missing);
  return value;
}

}  // namespace parlor
