#pragma once

#include "net/http_client.h"
#include "services/outbox_reader.h"
#include "services/task_runner.h"
#include "session/sessions.h"

namespace parlor::services {

/// The parts of one loop that services work with.
struct LoopContext {
  net::Loop& loop;
  cluster::Messenger& messenger;
  store::DbClient& db;
  OutboxReader& outbox;
  TaskRunner& tasks;
  room::Rooms& rooms;
  session::Sessions& sessions;
  const match::Catalog& games;
  net::Workers& hashers;
  net::HttpClient* http;  // It is null if no origin is allowed.
  Random entropy;
};

}  // namespace parlor::services
