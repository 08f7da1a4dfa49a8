// The types that a script declares for its fields, and what follows from them.
#pragma once

#include "parlor/game.h"
#include "parlor/schema.h"

namespace parlor::script {

struct Shape {
  enum class Form { boolean, integer, seat, real, text, choice, optional, list, record, variant };
  Form form = Form::record;
  std::string key{};     // This is the key of a field, or of a record in a variant.
  std::string name{};    // This is the name of a choice or a record, for generated code.
  std::int64_t min = 0;  // These two give the range of an integer.
  std::int64_t max = 0;
  std::vector<std::string> choices{};
  std::vector<Shape> parts{};  // These are an element's shape, a record's fields, or a variant's records.
  std::optional<Data> fallback{};

  std::vector<std::string> keys() const;
  const Shape* part(std::string_view wanted) const;
  /// Returns that part of a variant. Throws BadValue, which lists the other parts.
  const Shape& choose(std::string_view wanted) const;
};

/// Scripts count seats from 1, and the rest of Parlor from 0.
enum class Side { wire, script };

struct Conversion {
  Side from;
  Side to;
  int seats = max_seats;
  Missing missing = Missing::refuse;
};

/// Returns only the record's fields, in their order, after a "do" if there is a `tag`. Throws BadValue, which names the
/// field. Unknown keys are ignored in a value from the wire, and refused in a value that a script made.
Data conform(const Shape& record, Node value, const Conversion& conversion, std::string_view tag = {});

/// Returns a record of defaults, zeros and empty lists, as it is on the wire.
Data blank(const Shape& record);
/// Returns a random value that fits, as it is on the wire. For a variant, that is one of its records with its "do".
Data sample(const Shape& shape, int seats, Random& random);

Type client_type(const Shape& shape);

}  // namespace parlor::script
