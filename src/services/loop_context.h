#pragma once

#include "services/outbox_reader.h"
#include "session/sessions.h"

namespace parlor::services {

/// The parts of one loop that services work with.
struct LoopContext {
  net::Loop& loop;
  cluster::Messenger& messenger;
  store::DbClient& db;
  OutboxReader& outbox;
  room::Rooms& rooms;
  session::Sessions& sessions;
  const match::Catalog& games;
  net::Workers& hashers;
  Random entropy;
};

}  // namespace parlor::services
