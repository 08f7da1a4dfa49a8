#pragma once

#include "replication/tick_reader.h"
#include "replication/view.h"
#include "sim/network.h"
#include "udp/client_end.h"

namespace parlor::sim {

struct Answer {
  enum class Status { done, refused, unknown };  // It is unknown if the outcome is forgotten, or the session is gone.

  Status status = Status::unknown;
  std::string error{};
  Data result{};

  bool done() const { return status == Status::done; }
  bool operator==(const Answer&) const = default;
};

struct Call {
  std::string route;
  std::string args = "{}";  // They are written as JSON.
  bool stored = true;       // Its success then has to survive a crash.
  std::function<void(const Answer&)> then = [](const Answer&) {};
};

/// Speaks the native protocol as docs/protocol.md describes it, and on some links over UDP too. It checks the server
/// against that page: the order of SEQ, one outcome for each call, and who a resumed session is.
class Client final : private udp::ClientEnd::Owner {
 public:
  class Observer {
   public:
    /// It is called after the client has applied the push.
    virtual void heard(const Client& client, std::string_view topic, Node data) = 0;
    /// A session that had been stored could not be resumed, at most this long after the server last heard from it.
    virtual void lost_session(const Client& client, Millis silence) = 0;
    virtual bool expects_game_errors() const { return false; }

   protected:
    ~Observer() = default;
  };

  Client(int number, Schedule& schedule, std::function<Wire*()> dial, Observer& observer);

  int number() const { return number_; }
  const std::string& token() const { return session_.token; }
  const std::optional<std::string>& player() const { return session_.player; }
  bool guest() const { return session_.guest; }
  const std::optional<std::string>& room() const { return session_.room; }
  /// Returns the client's copy of the room's view. There is none until one comes over this link.
  const std::optional<Data>& view() const { return view_; }
  /// Returns the same view, decoded.
  const replication::RoomView& shown() const { return shown_; }
  const replication::Entities& entities() const { return entities_; }
  /// Returns whether a call made now would go out at once, for a known player.
  bool ready() const;
  bool idle() const { return ready() && session_.unanswered.empty(); }
  /// Returns whether the queue might put the client in a room at any time.
  bool has_queued() const { return session_.has_queued; }
  int links() const { return links_; }
  Wire* wire() const { return wire_; }
  /// Returns whether this link may have a UDP channel. Then ticks can be skipped, and can overtake a reply.
  bool uses_udp() const { return udp_.has_value(); }

  /// Call it only while ready() is true. `then` is called exactly once.
  void call(Call call);
  void notify(std::string_view route, std::string_view json);
  /// Sends a control or an input, over UDP if it can.
  void notify_repeated(std::string_view route, std::string_view json);

  void reconnect();
  /// Reconnects without `seen`, as a reloaded page does.
  void reload();
  /// Sends the unanswered calls again, on the same link.
  void resend();
  void set_pinging(bool pinging) { pinging_ = pinging; }
  void quit();

 private:
  enum class Phase { offline, greeting, catching_up, online, gone };

  struct Session {
    std::string token;
    std::optional<std::int64_t> seen;
    std::int64_t last_call = 0;
    std::map<std::int64_t, Call> unanswered;
    std::map<std::int64_t, Answer> answered;
    std::optional<std::string> player;
    bool guest = true;
    std::optional<std::string> room;
    bool has_queued = false;
    bool stored = false;
    bool player_stored = false;
    Millis known_alive_at = 0;
  };

  Millis now() const override { return schedule_.now(); }
  void send_on_link(std::string_view message) override;
  void send_datagram(std::string_view datagram) override { wire_->udp.send(datagram); }
  std::optional<std::int64_t> room_tick() const override;
  void take_push(std::string_view topic, Node data) override;
  void keep_channel_alive();

  void connect();
  void tick();
  void send(const std::string& json);
  void send_call(std::int64_t id, const Call& call);
  void ping();
  void read();
  void receive(Node message);
  void on_welcome(Node welcome);
  void renumber_calls(std::int64_t last_call);
  void on_numbered(std::int64_t seq);
  void on_reply(std::int64_t id, Node error, Node result);
  void on_push(std::string_view topic, Node data);
  void on_tick(Node push);
  void on_frame(Node push);
  void on_bye(std::string_view code);
  void end_session();

  int number_;
  Schedule& schedule_;
  std::function<Wire*()> dial_;
  Observer& observer_;
  bool speaks_json_;
  PatchForm asked_for_ = PatchForm::plain;
  std::optional<udp::ClientEnd> udp_;
  bool has_keep_alive_timer_ = false;
  bool pinging_ = true;
  Phase phase_ = Phase::offline;
  Wire* wire_ = nullptr;
  int links_ = 0;
  Millis last_heard_ = 0;
  Millis heartbeat_ms_ = 1000;
  Millis timeout_ms_ = 3000;
  Session session_;
  std::optional<Data> view_;
  replication::RoomView shown_;
  replication::Entities entities_;
  replication::TickReader ticks_;
};

}  // namespace parlor::sim
