// Hosts .NET in this process, and calls into it. Arguments and results are MessagePack.
#pragma once

#include <filesystem>
#include <functional>

#include "parlor/fields.h"
#include "script/csharp/hosting/operations.h"

namespace parlor::script::csharp {

/// Starts .NET with the host's files in that folder, unless it has started. It then stays until the process ends.
/// Throws BadValue.
void start_runtime(const std::filesystem::path& host_folder);
bool has_runtime_started();

/// Answers one request, by writing at most one value. A std::logic_error or a BadValue is the author's mistake, and is
/// thrown on in C#, where it gets the author's line. Any other exception also leaves the call, whatever C# makes of it.
using Answerer = std::function<void(Request, Cursor arguments, Writer& answer)>;

/// An argument that is sent as a byte string.
struct Bytes {
  std::string_view bytes;
};

/// Owns an object in C#. The default one stands for no target.
class Handle {
 public:
  Handle() = default;
  explicit Handle(const Data& result) : value_(result.node().integer()) {}
  ~Handle();
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  /// Throws BadValue for an input that does not fit, Refused for a RefusedException, and std::runtime_error with the
  /// author's files and lines for any other exception.
  template <class... Arguments>
  Data call(Operation operation, const Answerer& answerer, const Arguments&... arguments) const {
    std::string encoded;
    Writer out(encoded);
    (write_argument(out, arguments), ...);
    return call_encoded(operation, answerer, encoded);
  }

 private:
  static void write_argument(Writer& out, Node value) { out.value(value); }
  static void write_argument(Writer& out, Bytes value) { out.bytes(value.bytes); }
  static void write_argument(Writer& out, const auto& value) { detail::write(out, value); }

  Data call_encoded(Operation operation, const Answerer& answerer, const std::string& arguments) const;

  std::intptr_t value_ = 0;
};

}  // namespace parlor::script::csharp
