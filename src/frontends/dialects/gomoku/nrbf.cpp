#include "frontends/dialects/gomoku/nrbf.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "base/text.h"

namespace parlor::dialects::gomoku::nrbf {
namespace {

// The specification's RecordTypeEnumeration, BinaryTypeEnumeration and PrimitiveTypeEnumeration, as far as needed.
enum class Record : std::uint8_t {
  header = 0x00,
  class_with_id = 0x01,  // An object of a class that an earlier record described.
  class_with_members = 0x05,
  string = 0x06,
  null = 0x0A,
  end = 0x0B,
  library = 0x0C,
};
enum class Kind : std::uint8_t { primitive = 0x00, string = 0x01, object = 0x04 };
enum class Primitive : std::uint8_t { boolean = 0x01, int32 = 0x08 };

constexpr std::int32_t major_version = 1;

// An enum travels as a class with this one member.
constexpr std::string_view enum_member = "value__";

// Nothing here recurses, and nothing is allocated by a size from the wire before that size is checked.
class Reader {
 public:
  explicit Reader(std::string_view stream) : rest_(stream) {}

  Object read_stream() {
    Object object;
    read_header();
    expect(Record::library, "the header is not followed by the name of an assembly");
    skip_id();
    object.assembly = read_text();

    expect(Record::class_with_members, "the name of the assembly is not followed by a class with its member types");
    skip_id();
    object.class_name = read_text();
    object.members = read_declarations();
    for (Member& member : object.members) std::visit([this](auto& value) { read_value(value); }, member.value);

    // BinaryFormatter too ignores whatever follows.
    expect(Record::end, "the object is not followed by the end record");
    return object;
  }

 private:
  void read_header() {
    expect(Record::header, "the body does not start with a BinaryFormatter header");
    skip_id();  // This is the id of the root object.
    skip_id();  // This is the id of the remoting headers.
    if (read_int32() != major_version) throw Malformed("the BinaryFormatter stream is not of version 1");
    read_int32();  // This is the minor version.
  }

  // Returns the members of a class, each holding the zero of its type.
  std::vector<Member> read_declarations() {
    const std::int32_t count = read_int32();
    if (count < 0 || count > max_members) {
      throw Malformed("a class declares " + std::to_string(count) + " members; the limit is " +
                      std::to_string(max_members));
    }
    std::vector<Member> members(count);
    for (Member& member : members) member.name = read_text();
    const std::string_view kinds = take(count);
    for (int i = 0; i < count; ++i) members[i].value = read_type(static_cast<Kind>(kinds[i]));
    skip_id();  // This is the id of the library.
    return members;
  }

  Value read_type(Kind kind) {
    switch (kind) {
      case Kind::primitive:
        switch (static_cast<Primitive>(read_byte())) {
          case Primitive::boolean: return false;
          case Primitive::int32: return std::int32_t{0};
        }
        break;
      case Kind::string: return String{};
      case Kind::object: {
        const Enum zero{.class_name = read_text()};
        skip_id();  // This is the id of the library.
        return zero;
      }
    }
    throw Malformed("a member is not a bool, an int, a string or an enum");
  }

  void read_value(bool& value) { value = read_byte() != 0; }

  void read_value(std::int32_t& value) { value = read_int32(); }

  void read_value(String& value) {
    const Record record = read_record();
    if (record == Record::null) return;
    if (record != Record::string) throw Malformed("a string member holds neither a string nor null");
    skip_id();
    value = read_text();
  }

  void read_value(Enum& value) {
    const Record record = read_record();
    if (record == Record::class_with_members) {
      enum_ids_.push_back(read_int32());
      read_text();  // Skip the class name, which the member has declared already.
      const std::vector<Member> members = read_declarations();
      if (members.size() != 1 || members[0].name != enum_member ||
          !std::holds_alternative<std::int32_t>(members[0].value)) {
        throw Malformed("a member holds an object that is not an enum based on int");
      }
    } else if (record == Record::class_with_id) {
      skip_id();
      if (std::ranges::find(enum_ids_, read_int32()) == enum_ids_.end()) {
        throw Malformed("a member refers to an enum that was not described before it");
      }
    } else {
      throw Malformed("an enum member holds no enum");
    }
    value.value = read_int32();
  }

  void expect(Record record, const char* error_text) {
    if (read_record() != record) throw Malformed(error_text);
  }

  std::string_view read_text() {
    const std::string_view text = take(read_length());
    if (!is_utf8(text)) throw Malformed("a string is not valid UTF-8");
    return text;
  }

  // Each byte has seven bits of the length, lowest first. Its top bit says that more follow.
  std::uint64_t read_length() {
    std::uint64_t length = 0;
    for (int i = 0; i < 5; ++i) {
      const std::uint64_t byte = read_byte();
      length |= (byte & 0x7F) << (7 * i);
      if (byte < 0x80) return length;
    }
    throw Malformed("the length of a string takes more than 5 bytes");
  }

  // Runtimes number their objects differently, and with one object in one library the numbers say nothing.
  void skip_id() { read_int32(); }

  std::int32_t read_int32() {
    std::uint32_t bits = 0;
    for (int shift = 0; shift < 32; shift += 8) bits |= std::uint32_t{read_byte()} << shift;
    return static_cast<std::int32_t>(bits);
  }

  Record read_record() { return static_cast<Record>(read_byte()); }

  std::uint8_t read_byte() { return static_cast<std::uint8_t>(take(1).front()); }

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw Malformed("the frame ends before its BinaryFormatter stream does");
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return bytes;
  }

  std::string_view rest_;
  std::vector<std::int32_t> enum_ids_;
};

class Writer {
 public:
  explicit Writer(std::string& out) : out_(out) {}

  void write_stream(const Object& object) {
    write_tag(Record::header);
    write_int32(root_id);
    write_int32(-1);  // There are no remoting headers.
    write_int32(major_version);
    write_int32(0);  // This is the minor version.

    write_tag(Record::library);
    write_int32(library_id);
    write_text(object.assembly);

    write_class(root_id, object.class_name, object.members);
    for (const Member& member : object.members) {
      std::visit([this](const auto& value) { write_value(value); }, member.value);
    }
    write_tag(Record::end);
  }

 private:
  static constexpr std::int32_t root_id = 1;
  static constexpr std::int32_t library_id = 2;

  struct DescribedEnum {
    std::string_view class_name;
    std::int32_t id;
  };

  void write_class(std::int32_t id, std::string_view name, std::span<const Member> members) {
    write_tag(Record::class_with_members);
    write_int32(id);
    write_text(name);
    write_int32(static_cast<std::int32_t>(members.size()));
    for (const Member& member : members) write_text(member.name);
    for (const Member& member : members) write_tag(kind_of(member.value));
    for (const Member& member : members) write_type(member.value);
    write_int32(library_id);
  }

  static Kind kind_of(const Value& value) {
    if (std::holds_alternative<String>(value)) return Kind::string;
    return std::holds_alternative<Enum>(value) ? Kind::object : Kind::primitive;
  }

  // Writes the details that the kind does not give. A string has none.
  void write_type(const Value& value) {
    if (std::holds_alternative<bool>(value)) {
      write_tag(Primitive::boolean);
    } else if (std::holds_alternative<std::int32_t>(value)) {
      write_tag(Primitive::int32);
    } else if (const auto* enumerator = std::get_if<Enum>(&value)) {
      write_text(enumerator->class_name);
      write_int32(library_id);
    }
  }

  void write_value(bool value) { out_ += static_cast<char>(value); }

  void write_value(std::int32_t value) { write_int32(value); }

  void write_value(const String& value) {
    write_tag(value ? Record::string : Record::null);
    if (!value) return;
    write_int32(++last_id_);
    write_text(*value);
  }

  void write_value(const Enum& value) {
    const std::int32_t id = -++last_id_;  // BinaryFormatter negates the ids of value types.
    const auto described = std::ranges::find(enums_, value.class_name, &DescribedEnum::class_name);
    if (described == enums_.end()) {
      write_class(id, value.class_name, std::array{Member{enum_member, value.value}});
      enums_.push_back({value.class_name, id});
    } else {
      write_tag(Record::class_with_id);
      write_int32(id);
      write_int32(described->id);
    }
    write_int32(value.value);
  }

  void write_text(std::string_view text) {
    std::size_t length = text.size();
    for (; length >= 0x80; length >>= 7) out_ += static_cast<char>(length | 0x80);
    out_ += static_cast<char>(length);
    out_ += text;
  }

  void write_int32(std::int32_t value) {
    for (int shift = 0; shift < 32; shift += 8) out_ += static_cast<char>(value >> shift);
  }

  template <class Tag>
  void write_tag(Tag tag) {
    out_ += static_cast<char>(tag);
  }

  std::string& out_;
  std::int32_t last_id_ = library_id;
  std::vector<DescribedEnum> enums_;
};

}  // namespace

Object read(std::string_view stream) { return Reader(stream).read_stream(); }

void write(const Object& object, std::string& out) { Writer(out).write_stream(object); }

}  // namespace parlor::dialects::gomoku::nrbf
