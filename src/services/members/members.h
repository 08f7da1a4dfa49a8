// What a member asks of the room that it is in.
#pragma once

#include "base/throttle.h"
#include "services/registry.h"

namespace parlor::services::members {

struct ChatArgs {
  std::string text;
};
PARLOR_FIELDS(ChatArgs, text)

/// Sends an input to the caller's room, whose answer ends the call.
void act(const Request& request, match::Action action);

// These two are not calls. There is no reply, and a refusal comes as a push.
void relay(const Request& request, room::Signal signal);
void steer(const Request& request, room::Control control);

class Chat {
 public:
  explicit Chat(const Registry& /*registry*/) {}
  void say(Call<NoResult> call, const ChatArgs& args);

 private:
  Throttle by_session_{{.burst = 5, .interval = 1000}};
};

}  // namespace parlor::services::members
