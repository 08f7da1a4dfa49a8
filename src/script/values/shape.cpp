#include "script/values/shape.h"

#include <algorithm>

#include "parlor/rounded.h"

namespace parlor::script {
namespace {

using Form = Shape::Form;

void write_blank(Writer& out, const Shape& shape, Side side) {
  if (shape.fallback) {
    out.value(shape.fallback->node());
    return;
  }
  switch (shape.form) {
    case Form::boolean: out.boolean(false); break;
    case Form::integer: out.integer(std::clamp<std::int64_t>(0, shape.min, shape.max)); break;
    case Form::seat: out.integer(side == Side::script ? 1 : 0); break;
    case Form::real: out.real(0); break;
    case Form::text: out.text(""); break;
    case Form::choice: out.text(shape.choices.front()); break;
    case Form::list: out.list(0); break;
    case Form::optional:
    case Form::variant: out.null(); break;
    case Form::record:
      out.map(shape.parts.size());
      for (const Shape& field : shape.parts) write_blank(out.text(field.key), field, side);
  }
}

class Conformer {
 public:
  Conformer(std::string& encoded, const Conversion& conversion) : out_(encoded), conversion_(conversion) {}

  void write_fields(const Shape& record, Node value) {
    out_.map(record.parts.size());
    if (record.parts.empty()) return;
    Cursor in_order = value.entries();
    for (const Shape& field : record.parts) {
      const std::optional<Node> given = value.find(field.key, in_order);
      out_.text(field.key);
      try {
        if (given) {
          write(field, *given);
        } else {
          write_missing(out_, field, conversion_.missing, conversion_.to);
        }
      } catch (const BadValue& error) {
        throw BadValue(field.key + ": " + error.what());
      }
    }
  }

 private:
  void write(const Shape& shape, Node value) {
    switch (shape.form) {
      case Form::boolean: out_.boolean(value.boolean()); break;
      case Form::integer: out_.integer(expect_within(value.integer(), shape.min, shape.max)); break;
      case Form::seat: write_seat(value); break;
      case Form::real: write_real(out_, shape, value.number()); break;
      case Form::text: out_.text(value.text()); break;
      case Form::choice: out_.text(shape.expect_choice(value.text())); break;
      case Form::optional: write_optional(shape.parts.front(), value); break;
      case Form::list: write_list(shape.parts.front(), value.items()); break;
      case Form::record:
      case Form::variant: write_fields(shape, value);
    }
  }

  void write_seat(Node value) {
    out_.integer(expect_within(value.integer(), 0, conversion_.seats - 1) + (conversion_.to == Side::script ? 1 : 0));
  }

  void write_optional(const Shape& held, Node value) {
    if (value.kind() == Kind::null) {
      out_.null();
    } else {
      write(held, value);
    }
  }

  void write_list(const Shape& item, Cursor items) {
    for (out_.list(items.left()); items;) write(item, items.next());
  }

  Writer out_;
  const Conversion& conversion_;
};

/// The result is often small, because games mostly accept small numbers.
std::int64_t sample_integer(const Shape& shape, Random& random) {
  constexpr std::uint64_t few = 256;
  constexpr std::uint64_t many = 1 << 30;  // A range this wide says nothing of what is expected.
  const std::uint64_t span = static_cast<std::uint64_t>(shape.max) - static_cast<std::uint64_t>(shape.min);
  if (span < few || (span < many && random.below(2) == 0)) return shape.min + random.below(static_cast<int>(span) + 1);
  if (random.below(10) == 0) return random.below(2) == 0 ? shape.min : shape.max;
  return std::clamp<std::int64_t>(random.below(16) - 1, shape.min, shape.max);
}

void write_sample(Writer& out, const Shape& shape, int seats, Random& random, std::string_view tag = {}) {
  const auto any_of = [&](const auto& items) -> auto& { return items[random.below(static_cast<int>(items.size()))]; };
  switch (shape.form) {
    case Form::boolean: out.boolean(random.below(2) == 0); break;
    case Form::integer: out.integer(sample_integer(shape, random)); break;
    case Form::seat: out.integer(random.below(seats)); break;
    case Form::real: write_real(out, shape, (random.below(41) - 20) / 10.0); break;
    case Form::text: out.text(any_of(std::array{"", "a", "Two words", "你好"})); break;
    case Form::choice: out.text(any_of(shape.choices)); break;
    case Form::optional:
      if (random.below(4) == 0) {
        out.null();
      } else {
        write_sample(out, shape.parts.front(), seats, random);
      }
      break;
    case Form::list: {
      const int size = random.below(4);
      out.list(size);
      for (int item = 0; item < size; ++item) write_sample(out, shape.parts.front(), seats, random);
      break;
    }
    case Form::variant: {
      const Shape& chosen = any_of(shape.parts);
      write_sample(out, chosen, seats, random, chosen.key);
      break;
    }
    case Form::record:
      out.map(shape.parts.size() + (tag.empty() ? 0 : 1));
      if (!tag.empty()) out.text("do").text(tag);
      for (const Shape& field : shape.parts) write_sample(out.text(field.key), field, seats, random);
  }
}

Type::Kind client_kind(const Shape& shape) {
  switch (shape.form) {
    case Form::boolean: return Type::Kind::boolean;
    case Form::integer:
      return std::in_range<int>(shape.min) && std::in_range<int>(shape.max) ? Type::Kind::int32 : Type::Kind::int64;
    case Form::seat: return Type::Kind::int32;
    case Form::real: return Type::Kind::real;
    case Form::text: return Type::Kind::text;
    case Form::choice: return Type::Kind::choice;
    case Form::optional: return Type::Kind::optional;
    case Form::list: return Type::Kind::list;
    case Form::variant: return Type::Kind::variant;
    case Form::record: break;
  }
  return Type::Kind::record;
}

}  // namespace

std::vector<std::string> Shape::keys() const {
  std::vector<std::string> all;
  for (const Shape& each : parts) all.push_back(each.key);
  return all;
}

std::string_view Shape::expect_choice(std::string_view chosen) const {
  if (std::ranges::count(choices, chosen) > 0) return chosen;
  std::string names;
  for (const std::string& choice : choices) names += " " + choice;
  throw BadValue("expected one of:" + names);
}

const Shape& Shape::choose(std::string_view wanted) const {
  if (const Shape* found = part(wanted)) return *found;
  std::string names;
  for (const Shape& each : parts) names += " " + each.key;
  throw BadValue(names.empty() ? "none is declared" : "expected one of:" + names);
}

Data conform(const Shape& record, Node value, const Conversion& conversion) {
  std::string encoded;
  Conformer(encoded, conversion).write_fields(record, value);
  return Data(std::move(encoded));
}

std::int64_t expect_within(std::int64_t number, std::int64_t min, std::int64_t max) {
  if (number >= min && number <= max) return number;
  throw BadValue("expected a number from " + std::to_string(min) + " to " + std::to_string(max));
}

void write_real(Writer& out, const Shape& field, double number) {
  out.real(field.scale > 0 ? round_to_scale(number, field.scale) : number);
}

void write_missing(Writer& out, const Shape& field, Missing missing, Side to) {
  if (!field.fallback && field.form != Form::optional && missing == Missing::refuse) throw BadValue("missing");
  write_blank(out, field, to);
}

Data blank(const Shape& record) {
  std::string encoded;
  Writer out(encoded);
  write_blank(out, record, Side::wire);
  return Data(std::move(encoded));
}

Data sample(const Shape& shape, int seats, Random& random) {
  std::string encoded;
  Writer out(encoded);
  write_sample(out, shape, seats, random);
  return Data(std::move(encoded));
}

Type client_type(const Shape& shape) {
  Type type{client_kind(shape), shape.name, shape.choices};
  type.scale = shape.scale;
  for (const Shape& part : shape.parts) {
    if (shape.form == Form::record) {
      type.fields.push_back({part.key, client_type(part), part.fallback.has_value()});
    } else {
      type.parts.emplace_back(client_type(part)).tag = shape.form == Form::variant ? part.key : "";
    }
  }
  return type;
}

}  // namespace parlor::script
