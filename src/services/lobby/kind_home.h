#pragma once

#include "cluster/messenger.h"

namespace parlor::services::lobby {

/// All requests for one kind of room meet on one loop, which the kind's name decides. While that loop's shard is on
/// the move, the message is dropped, and the session sends it again.
template <class Message>
void send_to_home_of_kind(cluster::Messenger& messenger, Message message) {
  if (const std::optional<cluster::LoopAddress> home = messenger.map().home_of(message.kind))
    messenger.send(*home, std::move(message));
}

}  // namespace parlor::services::lobby
