#pragma once

#include "cli/loadtest/client.h"
#include "cli/loadtest/stats.h"
#include "cli/loadtest/strategy.h"
#include "replication/tick_reader.h"

namespace parlor::loadtest {

/// The players of one room. The first to sign in makes it. If that one fails, the next one does.
struct RoomGroup {
  bool has_host = false;
  std::optional<std::string> room;
  std::vector<net::Loop::Task> waiting;  // These run once the room exists, or once its host has failed.
};

/// What all players of a test share.
struct TestContext {
  net::Dialer& dialer;
  std::optional<std::string> client_version;
  const Strategy& strategy;
  Stats& stats;
  double action_interval_ms;
  std::string stamp_key;  // This key marks the signals of this test.
  /// This is called once for each player. It gets an error if the player did not leave normally.
  std::function<void(const Verdict& error)> on_gone;
};

/// Signs in as a guest, takes a seat and plays, from its construction until it leaves or fails.
class Player {
 public:
  Player(const TestContext& context, std::shared_ptr<RoomGroup> group, Random random);

  /// Gives up its seat, and deletes its character.
  void leave();

 private:
  using OnResult = std::function<void(Node result)>;

  void call_or_end(std::string_view route, const Data& arguments, OnResult then);
  void enter_world();
  void enter_room();
  void wake_group();
  void sit();

  void take_push(std::string_view topic, Node data);
  void take_view(Data view);
  void start_if_ready(std::int64_t match);
  void take_tick(Node push);
  void take_signal(Node push);

  void schedule_action();
  void act();
  bool may_command() const;
  void send_command();
  void end(const Verdict& error);

  Node shown(std::string_view key) const;
  Seat seat() const;
  bool playing() const;

  const TestContext& context_;
  std::shared_ptr<RoomGroup> group_;
  Random random_;
  std::string name_;
  Clock::time_point arrived_ = Clock::now();
  Client client_;
  net::Timer action_timer_{[this] { act(); }};
  double next_action_at_ = 0;

  Data view_;  // This is the whole view of the room.
  replication::TickReader ticks_;
  std::optional<std::int64_t> ready_after_match_;
  std::optional<std::int64_t> started_after_match_;
  bool is_host_ = false;
  bool seated_ = false;
  bool commanding_ = false;
  bool leaving_ = false;

  std::optional<Clock::time_point> last_tick_;
  Data control_;
  Millis control_until_ = 0;
  std::int64_t controls_sent_ = 0;
};

}  // namespace parlor::loadtest
