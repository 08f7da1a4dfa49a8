// Where each session of a cluster is. A session's epoch rises when it moves to another node, and when it has a call in
// doubt. What it sent to a room in an earlier epoch can then no longer be committed.
//
// A lone server's sessions cannot move and are never in doubt, so they stay in epoch 0, which has no row.
#pragma once

#include "parlor/game.h"
#include "store/sql.h"

namespace parlor::store {

struct SessionEpoch {
  std::int64_t node = 0;  // It is 0 if no node has the session.
  std::int64_t number = 0;
  std::optional<std::string> room{};
  std::optional<std::int64_t> call{};  // This is the last call that a room has committed.
  std::string sealed_outcome{};
};

inline constexpr std::int64_t first_epoch = 1;

void add_session_epoch(Sql& sql, std::int64_t session, std::int64_t node);
/// Locks the row too, so that the session cannot move until the transaction ends.
std::optional<SessionEpoch> lock_session_epoch(Sql& sql, std::int64_t session);

/// Waits for a room's commit that is under way, so that what is read afterwards is final. Returns false unless the
/// session is in the epoch before `number`.
bool begin_session_epoch(Sql& sql, std::int64_t session, std::int64_t node, std::int64_t number);
/// Leaves the session for any node to take.
void release_session(Sql& sql, std::int64_t session, std::int64_t node);

bool has_session_epochs(Sql& sql);
void delete_session_epoch(Sql& sql, std::int64_t session);
void delete_session_epochs(Sql& sql);

// These two throw SqlError if that epoch is over.
void expect_session_epoch(Sql& sql, std::int64_t session, std::int64_t number);
void note_room_call(Sql& sql, std::int64_t session, std::int64_t number, std::int64_t call, const Data& outcome);

void note_arrival(Sql& sql, std::int64_t session, std::string_view room);
void note_departure(Sql& sql, std::int64_t session, std::string_view room);
void note_closure(Sql& sql, std::string_view room);

/// Deletes some of the sessions whose node has been gone for `linger`. Returns whether there may be more to do.
bool delete_orphaned_sessions(Sql& sql, Millis now, Millis linger);

}  // namespace parlor::store
