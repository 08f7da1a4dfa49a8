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
  int scale = 0;  // A real is rounded to so many steps in 1, unless this is 0.

  std::vector<std::string> keys() const;
  const Shape* part(std::string_view wanted) const {
    const auto found = std::ranges::find(parts, wanted, &Shape::key);
    return found == parts.end() ? nullptr : &*found;
  }
  /// Returns the text if it is one of the choices. Throws BadValue, which lists them.
  std::string_view expect_choice(std::string_view chosen) const;
  /// Returns that part of a variant. Throws BadValue, which lists the other parts.
  const Shape& choose(std::string_view wanted) const;
};

/// Scripts count seats from 1, and the rest of Parlor from 0.
enum class Side { wire, script };

struct Conversion {
  Side to;
  int seats = max_seats;
  Missing missing = Missing::refuse;
};

/// Takes a value from the wire, and returns only the record's fields, in their order. Throws BadValue, which names the
/// field.
Data conform(const Shape& record, Node value, const Conversion& conversion);

// These are the same for a value from the wire and for one from a script. Each may throw BadValue.
std::int64_t expect_within(std::int64_t number, std::int64_t min, std::int64_t max);
void write_real(Writer& out, const Shape& field, double number);
void write_missing(Writer& out, const Shape& field, Missing missing, Side to);

/// Returns a record of defaults, zeros and empty lists, as it is on the wire.
Data blank(const Shape& record);
/// Returns a random value that fits, as it is on the wire. For a variant, that is one of its records with its "do".
Data sample(const Shape& shape, int seats, Random& random);

Type client_type(const Shape& shape);

}  // namespace parlor::script
