#include "script/csharp/declared_type.h"

#include "base/json.h"

namespace parlor::script::csharp {
namespace {

template <class T>
void read_if_given(Node declared, std::string_view key, T& value) {
  if (const std::optional<Node> given = declared.find(key)) value = decode<T>(*given);
}

/// Type's own field list has only what all clients are sent.
Type read_type(Node declared) {
  Type type;
  read_if_given(declared, "kind", type.kind);
  read_if_given(declared, "name", type.name);
  read_if_given(declared, "choices", type.choices);
  read_if_given(declared, "tag", type.tag);
  read_if_given(declared, "packed", type.packed);
  read_if_given(declared, "is_reference", type.is_reference);
  read_if_given(declared, "scale", type.scale);
  read_if_given(declared, "exceeds_int64", type.exceeds_int64);
  if (declared.find("min"))
    type.range = {declared.find("min").value().integer(), declared.find("max").value().integer()};

  std::vector<Data> parts;
  read_if_given(declared, "parts", parts);
  for (const Data& part : parts) type.parts.push_back(read_type(part.node()));

  std::vector<Data> fields;
  read_if_given(declared, "fields", fields);
  for (const Data& given : fields) {
    Field& field = type.fields.emplace_back(Field{{}, read_type(given.node().find("type").value())});
    read_if_given(given.node(), "name", field.name);
    read_if_given(given.node(), "has_default", field.has_default);
  }
  return type;
}

}  // namespace

Type declared_type(std::string_view json) { return read_type(from_json(std::string(json)).node()); }

}  // namespace parlor::script::csharp
