#include "base/sample.h"

namespace parlor {
namespace {

/// Adds each part of `value` that is of the wanted type.
void gather(const Type& wanted, const Type& type, Node value, std::vector<Node>& found) {
  using enum Type::Kind;
  if (value.kind() == Kind::null) return;
  if (type.kind == wanted.kind && type.name == wanted.name) return found.push_back(value);
  if (type.kind == optional) return gather(wanted, type.parts.front(), value, found);
  if (type.kind == list) {
    for (Cursor items = value.items(); items;) gather(wanted, type.parts.front(), items.next(), found);
  } else if (type.kind == map) {
    for (Cursor entries = value.entries(); entries;) {
      entries.next();
      gather(wanted, type.parts.front(), entries.next(), found);
    }
  } else if (type.packed) {
    Cursor items = value.items();
    for (const Field& field : type.fields) gather(wanted, field.type, items.next(), found);
  } else {
    for (const Field& field : type.fields) {
      if (const std::optional<Node> entry = value.find(field.name)) gather(wanted, field.type, *entry, found);
    }
  }
}

class Sampler {
 public:
  Sampler(std::string& encoded, const Type& view_type, Node view, Random& random)
      : out_(encoded), view_type_(view_type), view_(view), random_(random) {}

  void write(const Type& type) {
    if (type.range) return write_between(type.range->front(), type.range->back());
    if (copy_from_view(type)) return;
    switch (type.kind) {
      using enum Type::Kind;
      case boolean: out_.boolean(flip_coin()); break;
      case int32:
      case int64:
      case any: out_.integer(number()); break;
      case real: out_.real(number() / 100.0); break;
      case text: out_.text("text"); break;
      case choice: out_.text(one_of(type.choices)); break;
      case optional:
        if (flip_coin()) {
          write(type.parts.front());
        } else {
          out_.null();
        }
        break;
      case list: write_list(type.parts.front()); break;
      case map: out_.map(0); break;
      case record: write_record(type); break;
      case variant: write_record(one_of(type.parts)); break;
    }
  }

 private:
  bool flip_coin() { return random_.below(2) == 0; }
  /// Returns a number that could be an index, a count or a stick's axis.
  int number() { return flip_coin() ? random_.below(10) : random_.below(201) - 100; }
  template <class Item>
  const Item& one_of(const std::vector<Item>& items) {
    return items[random_.below(static_cast<int>(items.size()))];
  }

  bool copy_from_view(const Type& type) {
    if (!type.parts.empty() || flip_coin()) return false;
    std::vector<Node> shown;
    gather(type, view_type_, view_, shown);
    if (!shown.empty()) out_.value(one_of(shown));
    return !shown.empty();
  }

  void write_between(std::int64_t least, std::int64_t most) {
    const std::uint64_t width = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
    const std::uint64_t offset = width == UINT64_MAX ? random_.next() : random_.next() % (width + 1);
    out_.integer(static_cast<std::int64_t>(static_cast<std::uint64_t>(least) + offset));
  }

  void write_list(const Type& item) {
    const int size = random_.below(4);
    out_.list(size);
    for (int index = 0; index < size; ++index) write(item);
  }

  void write_record(const Type& record) {
    const bool tagged = !record.tag.empty();
    if (record.packed) {
      out_.list(record.fields.size());
    } else {
      out_.map(record.fields.size() + (tagged ? 1 : 0));
    }
    if (tagged) out_.text("do").text(record.tag);
    for (const Field& field : record.fields) {
      if (!record.packed) out_.text(field.name);
      write(field.type);
    }
  }

  Writer out_;
  const Type& view_type_;
  Node view_;
  Random& random_;
};

}  // namespace

Data sample(const Type& type, const Type& view_type, Node view, Random& random) {
  std::string encoded;
  Sampler(encoded, view_type, view, random).write(type);
  return Data(std::move(encoded));
}

}  // namespace parlor
