#pragma once

#include "match/catalog.h"
#include "match/room_state.h"
#include "sim/schedule.h"
#include "store/sql.h"

namespace parlor::sim {

/// The rooms as the disk has them. Triggers log each write, so it passes through every state that was ever committed,
/// tick by tick, even where the same transaction has trimmed the journal.
class Replica {
 public:
  /// There is no `cause` for the input that opens a room or starts a match, since only a snapshot is stored of it.
  using Changed = std::function<void(const match::RoomState& state, const match::Input* cause)>;

  Replica(store::Sql& disk, const match::Catalog& games);

  /// Takes in what has been committed since the last call.
  void follow(const Changed& changed);
  /// Checks that a restart would arrive at the same rooms.
  void check_recovery() const;

  const std::map<std::string, match::RoomState>& states() const { return states_; }

 private:
  void take_frames(match::RoomState& state, Millis until, const Changed& changed);
  void take_entry(match::RoomState& state, const match::Input& input, const Changed& changed);
  void take_snapshot(match::RoomState stored, bool continues_journal, const Changed& changed);

  store::Sql& disk_;
  const match::Catalog& games_;
  std::map<std::string, match::RoomState> states_;
  /// A transaction's frames wait here for their place among its entries. The key has a match's id and a frame's number.
  std::map<std::pair<std::string, std::int64_t>, Data> frames_;
};

}  // namespace parlor::sim
