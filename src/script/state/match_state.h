#pragma once

#include "script/sandbox/program.h"

namespace parlor::script {

/// The table `state` of one match, as saved bytes and as Lua tables.
///
/// A state that stays live keeps its tables, and is encoded only when it is saved. Any other is saved after each
/// change. Its tables last only until its thread turns to another state, so an idle room costs just the bytes.
class MatchState {
 public:
  /// A job's stack has the game's table, and then the state.
  static constexpr int index = 2;

  /// The program must outlive it.
  MatchState(const Program& program, Data saved, bool stays_live);

  /// What the job changes has no effect.
  void read(std::string_view name, Capabilities& capabilities, const Job& job);
  /// If this throws, a state that stays live must not be used again.
  void change(std::string_view name, Capabilities& capabilities, const Job& job);
  /// A job that changes the state may call this between its parts, to learn which of them wrote what cannot be saved.
  static void check_writes(lua_State* lua);

  /// Throws ScriptError with the path to what cannot be saved.
  const Data& save();

 private:
  class Tables;

  void run(std::string_view name, Capabilities& capabilities, StateWrites& writes, const Job& job);
  void save_in_job(lua_State* lua);
  void drop_tables();

  const Program& program_;
  std::shared_ptr<const Data> saved_;
  std::weak_ptr<Tables> tables_;
  std::shared_ptr<Tables> live_tables_;
  std::size_t growth_ = 0;           // The state has grown by about this many bytes at most since it was saved.
  std::size_t allocated_bytes_ = 0;  // Changes have taken this much memory since the tables were made.
  bool is_saved_ = true;
  bool stays_live_;
};

}  // namespace parlor::script
