#include "frontends/dialects/gomoku/messages.h"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>

#include "base/text.h"

namespace parlor::dialects::gomoku {
namespace {

// A frame starts with its whole length and its type, both 16 bits and little-endian.
constexpr std::size_t header_size = 4;
constexpr std::size_t max_frame_size = std::numeric_limits<std::uint16_t>::max();

std::uint16_t load_uint16(std::string_view bytes) {
  return static_cast<std::uint16_t>(static_cast<std::uint8_t>(bytes[0]) | static_cast<std::uint8_t>(bytes[1]) << 8);
}

void store_uint16(std::size_t value, char* bytes) {
  bytes[0] = static_cast<char>(value);
  bytes[1] = static_cast<char>(value >> 8);
}

// A name as the original client and as the renamed fork have it.
struct Spelling {
  std::string_view original;
  std::string_view renamed = original;

  std::string_view in(const Flavor& flavor) const { return flavor.renamed ? renamed : original; }
};

template <class Body, class T>
struct Field {
  constexpr Field(Spelling spelling, T Body::* pointer) : name(spelling), member(pointer) {}

  Spelling name;
  T Body::* member;
};

// Describes the C# class behind a message. Decoding, encoding and describing all follow it.
template <class... Fields>
struct Schema {
  constexpr explicit Schema(Spelling spelling, Fields... list) : class_name(spelling), fields(list...) {}

  void for_each_field(auto visit) const {
    std::apply([&](const auto&... field) { (visit(field), ...); }, fields);
  }

  Spelling class_name;
  std::tuple<Fields...> fields;
};

constexpr Spelling room_id{"RoomId", "roomId"};
constexpr Spelling success{"Suc", "isSuc"};

constexpr auto schema_of(const Enroll&) {
  return Schema({"Multiplay.Enroll", "Enroll"},  //
                Field({"Name", "username"}, &Enroll::name), Field(success, &Enroll::ok));
}

constexpr auto schema_of(const CreateRoom&) {
  return Schema({"Multiplay.CreatRoom", "CreateRoom"},  // The client spells it so.
                Field(room_id, &CreateRoom::room), Field(success, &CreateRoom::ok));
}

constexpr auto schema_of(const EnterRoom&) {
  return Schema({"Multiplay.EnterRoom", "EnterRoom"},  //
                Field(room_id, &EnterRoom::room), Field({"result"}, &EnterRoom::result));
}

constexpr auto schema_of(const ExitRoom&) {
  return Schema({"Multiplay.ExitRoom", "ExitRoom"},  //
                Field(room_id, &ExitRoom::room), Field(success, &ExitRoom::ok));
}

constexpr auto schema_of(const StartGame&) {
  return Schema({"Multiplay.StartGame", "StartGame"},  //
                Field(room_id, &StartGame::room), Field(success, &StartGame::ok),
                Field({"First", "isFirst"}, &StartGame::first), Field({"Watch", "isWatch"}, &StartGame::watch));
}

constexpr auto schema_of(const PlayChess&) {
  return Schema({"Multiplay.PlayChess", "PlayGame"},  //
                Field(room_id, &PlayChess::room), Field({"Chess"}, &PlayChess::chess), Field({"X"}, &PlayChess::x),
                Field({"Y"}, &PlayChess::y), Field(success, &PlayChess::ok), Field({"Challenger"}, &PlayChess::winner));
}

constexpr Spelling class_name_of(Chess) { return {"Multiplay.Chess", "Chess"}; }
constexpr Spelling class_name_of(Entry) { return {"Multiplay.EnterRoom+Result", "EnterRoom+Result"}; }

// Decoding.

void check_size(std::string_view what, std::string_view text, std::size_t limit) {
  if (text.size() > limit) {
    throw Malformed(std::string(what) + " is " + std::to_string(text.size()) + " bytes long; the limit is " +
                    std::to_string(limit));
  }
}

// By now the member's name is known to be one of ours, so it is safe to put in the error.
template <class T>
T value_as(const nrbf::Member& member) {
  if (const T* value = std::get_if<T>(&member.value)) return *value;
  throw Malformed("the member " + std::string(member.name) + " has the wrong type");
}

template <class T>
T from_wire(const nrbf::Member& member) {
  if constexpr (std::is_enum_v<T>) {
    const auto* enumerator = std::get_if<nrbf::Enum>(&member.value);
    return T{enumerator ? enumerator->value : value_as<std::int32_t>(member)};
  } else if constexpr (std::is_integral_v<T>) {
    return value_as<T>(member);
  } else {
    const auto text = value_as<nrbf::String>(member);
    if (text) check_size("the player's name", *text, max_name_size);
    return T(text);
  }
}

template <class Body>
Message decode_body(std::string_view bytes, Flavor& flavor) {
  Body body;
  const auto schema = schema_of(body);
  const nrbf::Object object = nrbf::read(bytes);
  check_size("the name of the assembly", object.assembly, max_assembly_size);

  Flavor seen{.assembly = std::string(object.assembly), .renamed = object.class_name == schema.class_name.renamed};
  if (object.class_name != schema.class_name.in(seen)) {
    throw Malformed("the frame's type calls for the class " + std::string(schema.class_name.original) + " or " +
                    std::string(schema.class_name.renamed) + ", but its body holds another");
  }
  schema.for_each_field([&]<class T>(const Field<Body, T>& field) {
    const auto member = std::ranges::find(object.members, field.name.in(seen), &nrbf::Member::name);
    if (member != object.members.end()) body.*field.member = from_wire<T>(*member);
  });
  flavor = std::move(seen);
  return body;
}

template <>
Message decode_body<HeartBeat>(std::string_view, Flavor&) {
  return HeartBeat{};
}

template <class... Bodies>
constexpr auto decoders_of(std::type_identity<std::variant<Bodies...>>) {
  return std::array{&decode_body<Bodies>...};
}

// Encoding.

template <class T>
nrbf::Value to_wire(const T& value, const Flavor& flavor) {
  if constexpr (std::is_enum_v<T>) {
    return nrbf::Enum{class_name_of(value).in(flavor), static_cast<std::int32_t>(value)};
  } else if constexpr (std::is_integral_v<T>) {
    return value;
  } else {
    return nrbf::String(value);
  }
}

template <class Body>
void encode_body(const Body& body, const Flavor& flavor, std::string& out) {
  const auto schema = schema_of(body);
  nrbf::Object object{.assembly = flavor.assembly, .class_name = schema.class_name.in(flavor), .members = {}};
  object.members.reserve(std::tuple_size_v<decltype(schema.fields)>);
  schema.for_each_field([&](const auto& field) {
    object.members.push_back({field.name.in(flavor), to_wire(body.*field.member, flavor)});
  });
  nrbf::write(object, out);
}

void encode_body(const HeartBeat&, const Flavor&, std::string&) {}

// Describing.

template <class T>
std::string to_text(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_enum_v<T> || std::is_integral_v<T>) {
    return std::to_string(static_cast<std::int32_t>(value));
  } else {
    return value ? quote(*value) : "null";
  }
}

template <class Body>
std::string describe_body(const Body& body) {
  const auto schema = schema_of(body);
  std::string line(schema.class_name.original);
  schema.for_each_field([&](const auto& field) {
    line.append(" ").append(field.name.original).append("=").append(to_text(body.*field.member));
  });
  return line;
}

std::string describe_body(const HeartBeat&) { return "HeartBeat"; }

}  // namespace

std::optional<Frame> next_frame(std::string_view input) {
  if (input.size() < sizeof(std::uint16_t)) return std::nullopt;
  const std::size_t size = load_uint16(input);
  if (size < header_size) {
    throw Malformed("a frame gives its length as " + std::to_string(size) + ", but that must count its 4-byte header");
  }
  if (input.size() < size) return std::nullopt;
  return Frame{
      .type = load_uint16(input.substr(2)), .body = input.substr(header_size, size - header_size), .size = size};
}

std::optional<Message> decode(const Frame& frame, Flavor& flavor) {
  static constexpr auto decoders = decoders_of(std::type_identity<Message>{});
  if (frame.type < 1 || frame.type > decoders.size()) return std::nullopt;
  return decoders[frame.type - 1](frame.body, flavor);
}

void encode(const Message& message, const Flavor& flavor, std::string& out) {
  const std::size_t start = out.size();
  out.resize(start + header_size);
  std::visit([&](const auto& body) { encode_body(body, flavor, out); }, message);
  const std::size_t size = out.size() - start;
  if (size > max_frame_size) {
    out.resize(start);
    throw std::length_error("a message of " + std::to_string(size) + " bytes does not fit a Gomoku frame");
  }
  store_uint16(size, &out[start]);
  store_uint16(message.index() + 1, &out[start + 2]);
}

std::string describe(const Message& message) {
  return std::visit([](const auto& body) { return describe_body(body); }, message);
}

}  // namespace parlor::dialects::gomoku
