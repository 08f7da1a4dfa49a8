#pragma once

#include "room/publisher.h"
#include "room/roll.h"

namespace parlor::room {

/// Passes a member's words on. Like a signal, they cannot change the table and are not stored.
/// It adds what it sends to `cost`.
Verdict chat(const Table& table, const Publisher& publisher, MemberId speaker, const std::string& text,
             const Roll& roll, net::Cost& cost);

}  // namespace parlor::room
