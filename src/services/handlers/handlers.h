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

  const Directory& directory(const LoopContext& context) const { return state_of(context).environment->directory; }
  /// Call it on that loop, or before the loops start.
  void set_directory(LoopContext& context, Directory directory);
  /// Adds a listener for set_directory(), before the loops start.
  void on_new_directory(std::function<void(LoopContext&)> listener) { listeners_.push_back(std::move(listener)); }

  /// Ends the call with the handler's answer. `framing` is for the handler of a dialect's message.
  void run(const Request& request, std::string name, std::function<Data(Context&)> handler,
           const Framing* framing = nullptr);

  // These two are for running a handler that no client has called.
  std::shared_ptr<HandlerCall> prepare(LoopContext& context, std::string name, Sender sender = {},
                                       std::function<Data(Context&)> handler = {}) const;
  /// Sends the pushes and requests of a call that has been stored, and was not refused.
  static void send_output(LoopContext& context, HandlerCall& call, const SessionAddress& payer = {});

 private:
  struct LoopState {
    std::shared_ptr<const HandlerEnvironment> environment = std::make_shared<HandlerEnvironment>();
    std::set<std::string> writers{};  // These handlers wrote in their last call, so they skip the snapshot.
  };

  const LoopState& state_of(const LoopContext& context) const { return loops_[context.loop.index()]; }
  void start(const Request& request, const std::shared_ptr<HandlerCall>& call);
  void run_for_reading(const Request& request, const std::shared_ptr<HandlerCall>& call);
  void run_for_writing(const Request& request, const std::shared_ptr<HandlerCall>& call);

  BackendSettings backend_;
  std::deque<LoopState> loops_;
  std::vector<std::function<void(LoopContext&)>> listeners_;
};

}  // namespace parlor::services::handlers
