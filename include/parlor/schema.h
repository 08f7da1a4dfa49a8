// The types of a game's messages and of routes, as plain data. They follow from the field lists, and the clients' types
// are generated from them.
#pragma once

#include <algorithm>
#include <boost/core/type_name.hpp>

#include "parlor/fields.h"

namespace parlor {

/// A template, so that a Type can hold fields before it is complete.
template <class FieldType>
struct FieldOf {
  std::string name;
  FieldType type;
  bool has_default = false;  // A sender may leave it out. This mark is not sent to clients.
};
using Field = FieldOf<struct Type>;

struct Type {
  enum class Kind { boolean, int32, int64, real, text, any, optional, list, choice, record, variant, map };
  BOOST_DESCRIBE_NESTED_ENUM(Kind, boolean, int32, int64, real, text, any, optional, list, choice, record, variant, map)
  Kind kind = Kind::any;
  std::string name{};                  // A choice or a record has a name.
  std::vector<std::string> choices{};  // A choice has these.
  std::vector<Field> fields{};         // A record has these.
  std::vector<Type> parts{};           // An optional, a list or a map has one, and a variant has its records.
  std::string tag{};                   // A record in a variant has a tag.
  bool packed = false;                 // A packed record travels as a list.
  /// A record whose fields are given in another place, as when it holds itself. This mark is not sent to clients.
  bool is_reference = false;
  // Clients learn of the rest only with compact patches.
  bool omits_nulls = false;    // A record leaves out its empty optional fields.
  int scale = 0;               // A real is rounded to so many steps in 1. With 0, it is not rounded.
  bool exceeds_int64 = false;  // An int64 is unsigned, and may have all 64 bits.
  /// The least and the most that an integer may be, if the game says so. This is not sent to clients.
  std::optional<std::array<std::int64_t, 2>> range{};
};
PARLOR_FIELDS(Type, kind, name, choices, fields, parts, tag, packed)
PARLOR_FIELDS(Field, name, type)

struct Schema {
  struct Query {
    Type args;  // Its tag is the route's action.
    Type answer;
  };
  Type options;
  Type view;
  std::optional<Type> command{};
  std::optional<Type> event{};
  std::optional<Type> control{};
  std::optional<Type> entity{};
  std::optional<Type> character{};
  std::optional<Type> creation{};
  std::vector<Query> queries{};
};

namespace detail {

template <class T>
std::string short_name() {
  const std::string name = boost::core::type_name<T>();
  return name.substr(name.rfind(':') + 1);
}

template <>
inline std::string short_name<Field>() {
  return "Field";
}

/// `outer` has the full names of the records that this type is inside.
template <class T>
Type type_inside(std::vector<std::string>& outer);

template <class T>
Type record_inside(std::vector<std::string>& outer) {
  Type type{.kind = Type::Kind::record, .name = short_name<T>(), .packed = is_packed<T>};
  type.omits_nulls = omits_nulls<T> && !is_packed<T>;
  const std::string full_name = boost::core::type_name<T>();
  type.is_reference = std::ranges::count(outer, full_name) > 0;
  if (type.is_reference) return type;

  outer.push_back(full_name);
  for_each_field<T>([&](auto field) {
    using Member = std::remove_cvref_t<decltype(std::declval<T>().*field.pointer)>;
    type.fields.push_back({field.name, type_inside<Member>(outer)});
  });
  outer.pop_back();
  return type;
}

template <class T>
Type type_inside(std::vector<std::string>& outer) {
  using namespace boost::mp11;
  Type type;
  if constexpr (std::same_as<T, bool>) {
    type.kind = Type::Kind::boolean;
  } else if constexpr (std::integral<T>) {
    type.kind = std::numeric_limits<T>::digits < 32 ? Type::Kind::int32 : Type::Kind::int64;
    type.exceeds_int64 = std::numeric_limits<T>::digits > 63;
  } else if constexpr (std::floating_point<T> || scale_of<T> != 0) {
    type.kind = Type::Kind::real;
    type.scale = scale_of<T>;
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    type.kind = Type::Kind::text;
  } else if constexpr (std::is_enum_v<T>) {
    type = {Type::Kind::choice, short_name<T>()};
    mp_for_each<boost::describe::describe_enumerators<T>>([&](auto choice) { type.choices.emplace_back(choice.name); });
  } else if constexpr (is_a<T, std::optional> || is_a<T, std::vector> || is_array<T>) {
    type.kind = is_a<T, std::optional> ? Type::Kind::optional : Type::Kind::list;
    type.parts.push_back(type_inside<std::remove_cv_t<typename T::value_type>>(outer));
  } else if constexpr (is_a<T, std::map>) {
    type.kind = Type::Kind::map;
    type.parts.push_back(type_inside<typename T::mapped_type>(outer));
  } else if constexpr (is_a<T, std::variant>) {
    type.kind = Type::Kind::variant;
    mp_for_each<mp_transform<mp_identity, mp_rename<T, mp_list>>>([&]<class Choice>(mp_identity<Choice>) {
      type.parts.push_back(type_inside<Choice>(outer));
      type.parts.back().tag = Choice::name;
    });
  } else if constexpr (!std::same_as<T, Data>) {
    type = record_inside<T>(outer);
  }
  return type;
}

}  // namespace detail

template <class T>
Type type_of() {
  std::vector<std::string> outer;
  return detail::type_inside<T>(outer);
}

}  // namespace parlor
