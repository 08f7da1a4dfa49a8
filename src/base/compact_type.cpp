#include "base/compact_type.h"

namespace parlor {
namespace {

constexpr std::size_t max_described_bytes = 96 << 10;  // With this limit, a whole view and its types fit a frame.

std::ptrdiff_t count_optional_fields(const Type& record) {
  return std::ranges::count(record.fields, Type::Kind::optional, [](const Field& field) { return field.type.kind; });
}

/// The outermost type has depth 1.
void limit_to_compact(Type& type, int depth) {
  const std::ptrdiff_t optional_fields = count_optional_fields(type);
  for (Field& field : type.fields) limit_to_compact(field.type, depth + 1);
  for (Type& part : type.parts) limit_to_compact(part, depth + 1);

  const bool is_too_deep = depth >= max_compact_depth && (!type.fields.empty() || !type.parts.empty());
  // A packed record is written without its tag, and an `any` cannot be left out of a record.
  const auto lacks_tag = [](const Type& part) { return part.kind == Type::Kind::any || part.packed; };
  const bool has_untagged_part = type.kind == Type::Kind::variant && std::ranges::any_of(type.parts, lacks_tag);
  const bool has_lost_an_optional = type.omits_nulls && count_optional_fields(type) < optional_fields;
  if (type.is_reference || type.exceeds_int64 || is_too_deep || has_untagged_part || has_lost_an_optional)
    type = Type();
}

void write_compact_type(Writer& out, const Type& type) {
  const std::array has_key{type.scale != 0,   !type.choices.empty(), !type.fields.empty(), !type.parts.empty(),
                           !type.tag.empty(), type.packed,           type.omits_nulls};
  detail::write(out.map(1 + std::ranges::count(has_key, true)).text("kind"), type.kind);
  if (type.scale != 0) out.text("scale").integer(type.scale);
  if (!type.tag.empty()) out.text("tag").text(type.tag);
  if (type.packed) out.text("packed").boolean(true);
  if (type.omits_nulls) out.text("omits_nulls").boolean(true);
  if (!type.choices.empty()) detail::write(out.text("choices"), type.choices);
  if (!type.fields.empty()) out.text("fields").list(type.fields.size());
  for (const Field& field : type.fields)
    write_compact_type(out.map(2).text("name").text(field.name).text("type"), field.type);
  if (!type.parts.empty()) out.text("parts").list(type.parts.size());
  for (const Type& part : type.parts) write_compact_type(out, part);
}

Node required_key(Node map, std::string_view key) {
  const std::optional<Node> value = map.find(key);
  if (!value) throw BadValue("a type lacks the key " + std::string(key));
  return *value;
}

template <class T>
T key_or_default(Node map, std::string_view key) {
  const std::optional<Node> value = map.find(key);
  return value ? decode<T>(*value) : T();
}

Type read_type_at_depth(Node described, int depth, bool is_in_variant = false) {
  if (depth > max_compact_depth) throw BadValue("types nest deeper than 16");
  Type type{.kind = decode<Type::Kind>(required_key(described, "kind")),
            .choices = key_or_default<std::vector<std::string>>(described, "choices"),
            .tag = key_or_default<std::string>(described, "tag"),
            .packed = key_or_default<bool>(described, "packed"),
            .omits_nulls = key_or_default<bool>(described, "omits_nulls"),
            .scale = key_or_default<int>(described, "scale")};
  for (const Data& field : key_or_default<std::vector<Data>>(described, "fields")) {
    type.fields.push_back({std::string(required_key(field.node(), "name").text()),
                           read_type_at_depth(required_key(field.node(), "type"), depth + 1)});
  }
  for (const Data& part : key_or_default<std::vector<Data>>(described, "parts"))
    type.parts.push_back(read_type_at_depth(part.node(), depth + 1, type.kind == Type::Kind::variant));

  using enum Type::Kind;
  if (type.scale < 0) throw BadValue("a scale cannot be negative");
  if ((type.kind == optional || type.kind == list || type.kind == map) && type.parts.size() != 1)
    throw BadValue("an optional, a list or a map has one part");
  if (is_in_variant ? type.kind != record || type.packed || type.tag.empty() : !type.tag.empty())
    throw BadValue("the parts of a variant are records that are not packed, and only they have tags");
  return type;
}

}  // namespace

Type compact_type(Type type) {
  limit_to_compact(type, 1);
  return describe_compact_type(type).size() <= max_described_bytes ? type : Type();
}

Data describe_compact_type(const Type& type) {
  std::string encoded;
  Writer out(encoded);
  write_compact_type(out, type);
  return Data(std::move(encoded));
}

Type read_compact_type(Node described) { return read_type_at_depth(described, 1); }

CompactTypes::CompactTypes(const Schema& schema) : view(compact_type(schema.view)) {
  std::map<std::string, Data> types{{"view", describe_compact_type(view)}};
  if (schema.entity) types["entity"] = describe_compact_type(entity.emplace(compact_type(*schema.entity)));
  described = encode(types);
}

CompactTypes::CompactTypes(Node types) : view(read_compact_type(required_key(types, "view"))), described(types) {
  if (const std::optional<Node> given = types.find("entity")) entity = read_compact_type(*given);
}

}  // namespace parlor
