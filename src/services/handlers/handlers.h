#pragma once

#include <deque>

#include "services/handlers/directory.h"
#include "services/handlers/handler_call.h"
#include "services/registry.h"

namespace parlor::services::handlers {

/// Runs an author's handlers, as if one at a time, without ever holding up a match. All loops share one.
///
/// A handler that only reads needs no more than a snapshot, so that is tried first. One that writes runs in the lane
/// for such handlers, with its answer in the same transaction.
class Handlers {
 public:
  explicit Handlers(Registry& registry);

  const Directory& directory(const LoopContext& context) const { return loops_[context.loop.index()].directory; }
  /// Call it on that loop, or before the loops start.
  void set_directory(const LoopContext& context, Directory directory) {
    loops_[context.loop.index()] = {std::move(directory)};
  }

  /// Ends the call with the handler's answer. `framing` is for the handler of a dialect's message.
  void run(const Request& request, std::string name, std::function<Data(Context&)> handler,
           const Framing* framing = nullptr);

 private:
  struct LoopState {
    Directory directory;
    std::set<std::string> writers{};  // These handlers wrote in their last call, so they skip the snapshot.
  };

  void run_for_reading(const Request& request, const std::shared_ptr<HandlerCall>& call);
  void run_for_writing(const Request& request, const std::shared_ptr<HandlerCall>& call);

  std::deque<LoopState> loops_;
};

}  // namespace parlor::services::handlers
