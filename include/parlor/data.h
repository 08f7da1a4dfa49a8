// Untyped values, which are those of JSON plus byte strings. They are held as MessagePack and read in place. A game
// that uses field lists (fields.h) never needs this header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace parlor {

/// A value is not of the type or range that its reader needs.
struct BadValue : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A number cannot be stored or sent. The message starts with its path, as in "units[3].x is not a finite number".
class BadNumber : public BadValue {
 public:
  /// `problem` must be a literal, such as "is too large".
  explicit BadNumber(const char* problem, std::string path = "");

  /// These throw the same error, with one more step at the start of its path.
  [[noreturn]] void throw_inside(std::string_view key) const;
  [[noreturn]] void throw_inside(std::size_t index) const;

 private:
  const char* problem_;
  std::string path_;
};

enum class Kind : std::uint8_t { null, boolean, integer, real, text, bytes, list, map };

class Cursor;

/// Points to one well-formed value, which it does not own. Asking for the wrong kind throws BadValue.
class Node {
 public:
  explicit Node(std::string_view encoded) : encoded_(encoded) {}

  Kind kind() const;
  bool boolean() const;
  std::int64_t integer() const;  // This also accepts 7.0, since JSON does not tell it from 7.
  std::uint64_t unsigned_integer() const;
  double number() const;
  bool is_negative() const;
  std::string_view text() const;
  std::string_view bytes() const;
  Cursor items() const;
  Cursor entries() const;  // The cursor gives a key, its value, the next key, and so on.
  std::optional<Node> find(std::string_view key) const;
  /// Tries the entry at `next` first, and moves `next` past it if it matches. So keys that come in order need no
  /// search.
  std::optional<Node> find(std::string_view key, Cursor& next) const;

  std::string_view encoded() const { return encoded_; }
  bool operator==(const Node&) const = default;

 private:
  std::string_view encoded_;
};

/// Walks the children of a list or a map.
class Cursor {
 public:
  Cursor(std::string_view encoded, std::size_t count) : rest_(encoded), left_(count) {}

  std::size_t left() const { return left_; }
  explicit operator bool() const { return left_ > 0; }
  Node next();

 private:
  std::string_view rest_;
  std::size_t left_;
};

/// Owns one value, which is null by default.
class Data {
 public:
  Data() = default;
  explicit Data(Node node) : encoded_(node.encoded()) {}
  explicit Data(std::string encoded) : encoded_(std::move(encoded)) {}

  Node node() const { return Node(encoded_); }
  std::string_view encoded() const { return encoded_; }
  std::size_t size() const { return encoded_.size(); }
  bool operator==(const Data&) const = default;

 private:
  std::string encoded_ = "\xc0";
};

/// Says which reals a Writer takes. For any other it throws BadNumber.
enum class Reals : std::uint8_t { any, finite };

/// Appends values to a buffer. A list or a map is its header, then that many items or key-value pairs.
class Writer {
 public:
  explicit Writer(std::string& out, Reals reals = Reals::any) : out_(out), reals_(reals) {}

  Writer& null();
  Writer& boolean(bool value);
  Writer& integer(std::int64_t value);
  Writer& unsigned_integer(std::uint64_t value);
  Writer& real(double value);
  Writer& text(std::string_view value);
  Writer& bytes(std::string_view value);
  Writer& list(std::size_t items);
  Writer& map(std::size_t entries);
  Writer& value(Node node);

 private:
  std::string& out_;
  Reals reals_;
};

namespace detail {
/// Returns this thread's buffer, emptied. A value that is written there and then copied takes one allocation, of its
/// exact size.
std::string& scratch_buffer();
}  // namespace detail

}  // namespace parlor
