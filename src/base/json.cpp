#include "base/json.h"

#include <fmt/format.h>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/serialize.hpp>
#include <charconv>
#include <limits>
#include <vector>

#include "base/inspect.h"
#include "base/surrogates.h"
#include "base/text.h"

namespace parlor {
namespace {

namespace json = boost::json;

void append_json(std::string& out, Node node);

void append_children(std::string& out, Cursor children, bool keyed) {
  out += keyed ? '{' : '[';
  while (children) {
    append_json(out, children.next());
    if (children) out += keyed && children.left() % 2 == 1 ? ':' : ',';
  }
  out += keyed ? '}' : ']';
}

void append_json(std::string& out, Node node) {
  switch (node.kind()) {
    case Kind::null: out += "null"; break;
    case Kind::boolean: out += node.boolean() ? "true" : "false"; break;
    case Kind::integer:
      out += node.is_negative() ? std::to_string(node.integer()) : std::to_string(node.unsigned_integer());
      break;
    case Kind::real: out += fmt::to_string(node.number()); break;
    case Kind::text: out += json::serialize(json::string_view(node.text())); break;
    case Kind::bytes: out += R"({"$bin":")" + to_base64(bytes_of(node.bytes())) + R"("})"; break;
    case Kind::list: append_children(out, node.items(), false); break;
    case Kind::map: append_children(out, node.entries(), true); break;
  }
}

/// Turns JSON into MessagePack. It uses the parser's events and not its document, whose doubles can be a digit off
/// before Boost 1.83.
class Transcoder {
 public:
  using Error = boost::system::error_code;
  static constexpr std::size_t max_object_size = std::numeric_limits<std::size_t>::max();
  static constexpr std::size_t max_array_size = max_object_size;
  static constexpr std::size_t max_key_size = max_object_size;
  static constexpr std::size_t max_string_size = max_object_size;

  std::string take() { return std::move(out_); }

  bool on_array_begin(Error&) { return open(); }
  bool on_object_begin(Error&) { return open(); }
  bool on_array_end(std::size_t items, Error&) { return close(&Writer::list, items); }
  bool on_object_end(std::size_t entries, Error&) {
    const std::size_t start = starts_.back();
    close(&Writer::map, entries);
    if (entries == 1) unwrap_bytes(start);
    return true;
  }

  bool on_key_part(json::string_view part, std::size_t, Error&) { return collect(part); }
  bool on_string_part(json::string_view part, std::size_t, Error&) { return collect(part); }
  bool on_key(json::string_view last, std::size_t size, Error& error) { return on_string(last, size, error); }
  bool on_string(json::string_view last, std::size_t, Error&) {
    collect(last);
    return put(&Writer::text, std::string_view(text_));
  }

  bool on_int64(std::int64_t value, json::string_view, Error&) { return put(&Writer::integer, value); }
  bool on_uint64(std::uint64_t value, json::string_view, Error&) { return put(&Writer::unsigned_integer, value); }
  bool on_double(double value, json::string_view digits, Error&) {
    std::from_chars(digits.begin(), digits.end(), value);
    return put(&Writer::real, value);
  }
  bool on_bool(bool value, Error&) { return put(&Writer::boolean, value); }
  bool on_null(Error&) { return put(&Writer::null); }

  bool on_document_begin(Error&) { return true; }
  bool on_document_end(Error&) { return true; }
  bool on_number_part(json::string_view, Error&) { return true; }
  bool on_comment_part(json::string_view, Error&) { return true; }
  bool on_comment(json::string_view, Error&) { return true; }

 private:
  template <class... Value>
  bool put(Writer& (Writer::*write)(Value...), Value... value) {
    (Writer(out_).*write)(value...);
    text_.clear();
    return true;
  }

  bool collect(json::string_view part) {
    text_.append(part.data(), part.size());
    return true;
  }

  bool open() {
    starts_.push_back(out_.size());
    return true;
  }

  /// MessagePack puts the count first, but in JSON it is known only at the end.
  bool close(Writer& (Writer::*write)(std::size_t), std::size_t count) {
    std::string header;
    (Writer(header).*write)(count);
    out_.insert(starts_.back(), header);
    starts_.pop_back();
    return true;
  }

  void unwrap_bytes(std::size_t start) {
    const std::optional<Node> base64 = Node(std::string_view(out_).substr(start)).find("$bin");
    if (!base64 || base64->kind() != Kind::text) return;
    if (const std::optional<std::string> bytes = from_base64(base64->text())) {
      out_.resize(start);
      Writer(out_).bytes(*bytes);
    }
  }

  std::string out_;
  std::string text_;
  std::vector<std::size_t> starts_;
};

Data transcode(std::string_view text, json::parse_options options) {
  options.max_depth = max_nesting;
  json::basic_parser<Transcoder> parser(options);
  boost::system::error_code error;
  const std::size_t used = parser.write_some(false, text.data(), text.size(), error);
  if (error) throw BadValue("not JSON: " + error.message());
  if (used < text.size()) throw BadValue("not JSON: there is text after the value");
  return Data(parser.handler().take());
}

}  // namespace

std::string to_json(Node node) {
  std::string out;
  append_json(out, node);
  return out;
}

Data from_json(std::string_view text) { return transcode(text, {}); }

Data from_json_with_any_text(std::string_view text) {
  constexpr std::string_view not_utf8 = "\xff";
  json::parse_options options;
  options.allow_invalid_utf8 = true;
  return transcode(replace_lone_surrogates(text, not_utf8), options);
}

}  // namespace parlor
