#pragma once

#include <deque>

#include "protocol/room_results.h"
#include "services/lobby/join_or_create.h"
#include "services/lobby/matchmaker.h"
#include "services/lobby/password_guesses.h"
#include "services/quota.h"
#include "services/registry.h"

namespace parlor::services::lobby {

struct FindArgs : match::RoomRequest {
  std::optional<Data> args{};
};
BOOST_DESCRIBE_STRUCT(FindArgs, (match::RoomRequest), (args))

struct CreateArgs : match::RoomRequest {
  std::optional<std::string> room{};
  std::optional<std::string> password{};
  std::optional<Seat> seat{};
  std::optional<Data> args{};
};
BOOST_DESCRIBE_STRUCT(CreateArgs, (match::RoomRequest), (room, password, seat, args))

struct JoinArgs {
  std::string room;
  std::optional<bool> watch{};
  std::optional<std::string> password{};
  std::optional<Seat> seat{};
  std::optional<Data> args{};
};
PARLOR_FIELDS(JoinArgs, room, watch, password, seat, args)

struct QueueArgs {
  std::string game;
  std::optional<Data> options;
  std::optional<Millis> turn_ms;
  std::optional<bool> bots;
  std::optional<Data> args;
};
PARLOR_FIELDS(QueueArgs, game, options, turn_ms, bots, args)

struct Queued {
  std::optional<Millis> bots_after_ms;
};
PARLOR_FIELDS(Queued, bots_after_ms)

/// The ways by which a signed-in player comes to be in a room. All loops share one.
class Lobby {
 public:
  explicit Lobby(Registry& registry);

  void create(Call<Seated> call, const CreateArgs& args);
  void join(Call<Joined> call, const JoinArgs& args) { join_game(call, args, std::nullopt); }
  /// A frontend that can show only one game names it.
  void join_game(const Request& request, const JoinArgs& args, std::optional<std::string> game);
  void join_or_create(Call<Seated> call, const FindArgs& args);

  // lobby_queue.cpp has these two.
  void join_queue(Call<Queued> call, const QueueArgs& args);
  void leave_queue(Call<NoResult> call, const NoArgs& args);

  // These are the steps, for a service that brings something along into the room.
  /// Checks that the caller may enter a room of this kind, and charges its address for one.
  OrRefusal<match::RoomSpec> admit(const Request& request, const match::RoomRequest& wanted,
                                   const match::RoomPolicy& policy);
  void enter_by_id(const Request& request, const std::string& room, match::Join join);
  static void enter_any(const Request& request, match::RoomSpec spec, match::Join join);

 private:
  QueueWaits waits_;
  Quota rooms_;
  /// It counts ids that no room has. A whole class may try one before its room is made.
  Throttle missed_ids_{{.burst = 80, .interval = 2000}};
  /// It counts short ids that are given to new rooms. Making a room shows that no room had its id, as a miss does.
  Throttle chosen_ids_{{.burst = 300, .interval = 2000}};
  PasswordGuesses password_guesses_;

  // Each loop has one of each.
  std::deque<JoinOrCreate> searches_;
  std::deque<Matchmaker> matchmakers_;
};

}  // namespace parlor::services::lobby
