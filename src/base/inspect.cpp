#include "base/inspect.h"

#include <cmath>

#include "base/msgpack_head.h"
#include "base/text.h"

namespace parlor {
namespace {

class Inspector {
 public:
  explicit Inspector(std::string_view encoded) : rest_(encoded) {}

  std::optional<Flaw> run() {
    if (step_over_value(0, false) && !rest_.empty()) unreadable("there are bytes after the value");
    return flaw_;
  }

 private:
  bool step_over_value(int depth, bool is_key) {
    const std::optional<msgpack::Head> head = msgpack::read_head(rest_);
    if (!head || head->payload_bytes() > rest_.size() - head->size) return unreadable("not a whole MessagePack value");
    check_supported(*head, rest_.substr(head->size, head->payload_bytes()), is_key);
    rest_.remove_prefix(head->size + head->payload_bytes());
    return step_over_children(head->children(), head->kind == Kind::map, depth);
  }

  bool step_over_children(std::uint64_t count, bool is_map, int depth) {
    if (count > 0 && depth == max_nesting) return unreadable("values nest deeper than 64");
    for (std::uint64_t child = 0; child < count; ++child) {
      const bool is_key = is_map && child % 2 == 0;
      if (!step_over_plain_value(is_key) && !step_over_other_value(depth + 1, is_key)) return false;
    }
    return true;
  }

  /// The head of a short list or map is one byte, which needs no check.
  bool step_over_other_value(int depth, bool is_key) {
    const unsigned tag = rest_.empty() ? 0 : static_cast<unsigned char>(rest_.front());
    if (is_key || (tag & 0xe0) != 0x80) return step_over_value(depth, is_key);
    rest_.remove_prefix(1);
    const bool is_map = tag < 0x90;
    return step_over_children(is_map ? 2 * (tag & 0xf) : tag & 0xf, is_map, depth);
  }

  /// Most values are small whole numbers or short texts in ASCII. For any other, it returns false and takes nothing.
  bool step_over_plain_value(bool is_key) {
    if (rest_.empty()) return false;
    const auto tag = static_cast<unsigned char>(rest_.front());
    const msgpack::Form form = msgpack::forms[tag];
    if (form.kind == Kind::integer && !is_key && form.width < rest_.size()) {
      rest_.remove_prefix(1 + form.width);
      return true;
    }
    const std::size_t size = tag & 0x1f;
    if ((tag & 0xe0) != 0xa0 || size >= rest_.size()) return false;
    for (const char letter : rest_.substr(1, size)) {
      if (static_cast<unsigned char>(letter) >= 0x80 || letter == '$') return false;
    }
    rest_.remove_prefix(1 + size);
    return true;
  }

  void check_supported(const msgpack::Head& head, std::string_view payload, bool is_key) {
    if (head.extension) unsupported("MessagePack extension types are not supported");
    if (head.kind == Kind::real && !std::isfinite(std::bit_cast<double>(head.value))) {
      unsupported("numbers must be finite");
    }
    if (head.kind == Kind::text && !is_utf8(payload)) unsupported("text must be UTF-8");
    if (is_key && head.kind != Kind::text) unsupported("map keys must be text");
    if (is_key && payload == "$bin") unsupported("the key $bin is only for bytes in JSON, alone and with base64");
  }

  void unsupported(std::string_view cause) { flaw_ = Flaw{true, cause}; }
  bool unreadable(std::string_view cause) {
    flaw_ = Flaw{false, cause};
    return false;
  }

  std::string_view rest_;
  std::optional<Flaw> flaw_;
};

}  // namespace

std::optional<Flaw> inspect(std::string_view encoded) { return Inspector(encoded).run(); }

bool is_one_value(std::string_view encoded) {
  std::string_view rest = encoded;
  for (std::uint64_t values = 1; values > 0; --values) {
    const std::optional<msgpack::Head> head = msgpack::read_head(rest);
    if (!head || head->payload_bytes() > rest.size() - head->size) return false;
    rest.remove_prefix(head->size + head->payload_bytes());
    values += head->children();
  }
  return rest.empty();
}

}  // namespace parlor
