#pragma once

#include "cli/loadtest/client.h"
#include "cli/loadtest/playbook.h"
#include "cli/loadtest/tally.h"

namespace parlor::loadtest {

/// The players of one room. The first to sign in makes it.
struct Party {
  bool has_host = false;
  std::optional<std::string> room;
  std::vector<net::Loop::Task> waiting;  // for the room
};

/// What all players of a test share.
struct Grounds {
  net::Dialer& dialer;
  const Playbook& playbook;
  Tally& tally;
  double beat_ms;
  std::string stamp_key;  // marks the signals of this test
  /// Called once for each player, with the error if it did not leave in good order.
  std::function<void(const Verdict& error)> on_gone;
};

/// Signs in as a guest, takes a seat and plays, from its construction until it leaves or fails.
class Player {
 public:
  Player(const Grounds& grounds, std::shared_ptr<Party> party, Random random);

  /// Gives up its seat, and deletes its character.
  void leave();

 private:
  using OnResult = std::function<void(Node result)>;

  void must(std::string_view route, const Data& arguments, OnResult then);
  void enter_world();
  void enter_room();
  void sit();

  void take_push(std::string_view topic, Node data);
  void take_view(Data view);
  void take_tick(Node push);
  void take_signal(Node push);

  void await_beat();
  void beat();
  bool may_command() const;
  void send_command();
  void end(const Verdict& error);

  Node shown(std::string_view key) const;
  Seat seat() const;
  bool playing() const;

  const Grounds& grounds_;
  std::shared_ptr<Party> party_;
  Random random_;
  std::string name_;
  Clock::time_point arrived_ = Clock::now();
  Client client_;
  net::Timer beat_timer_{[this] { beat(); }};
  double next_beat_ = 0;

  Data view_;  // the room's
  std::optional<std::int64_t> ready_after_match_;
  bool seated_ = false;
  bool commanding_ = false;
  bool leaving_ = false;

  std::optional<Clock::time_point> last_tick_;
  Data control_;
  Millis control_until_ = 0;
  std::int64_t controls_sent_ = 0;
};

}  // namespace parlor::loadtest
