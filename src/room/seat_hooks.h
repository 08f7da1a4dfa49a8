#pragma once

#include "match/input.h"
#include "parlor/schema.h"
#include "protocol/outcome.h"
#include "protocol/session_address.h"

namespace parlor::room {

/// A player or a bot for whom a seat is reserved.
struct Entrant {
  std::string room;
  Data options;
  Seat seat = 0;
  Player who;
  std::optional<Data> args{};
  std::optional<std::string> character{};
  SessionAddress payer{};
};

/// What happens outside a room when a seat is taken or given up, and when a match ends. No method calls back at once.
class SeatHooks {
 public:
  using Entered = std::function<void(OrRefusal<match::Stay>)>;

  /// Returns whether the seats of this game are taken through enter().
  virtual bool has_stays(const Info& game) const = 0;
  virtual bool has_result_hook(const Info& game) const = 0;
  virtual std::optional<Type> args_type(const Info& game) const = 0;
  /// Refuses arguments that enter() would refuse for their form alone.
  virtual Verdict check_args(const Info& game, const std::optional<Data>& args) const = 0;

  /// Begins a stay. The room must then either store it with its seat, or give it back.
  virtual void enter(const Info& game, Entrant entrant, Entered then) = 0;
  /// Calls `then` once that is stored, or has failed and will be tried again.
  virtual void give_back(std::vector<std::int64_t> stays, std::function<void()> then) = 0;

  // The room has stored these tasks.
  virtual void on_stays_ended(const Info& game, const std::vector<std::int64_t>& stays) = 0;
  virtual void on_result_stored(const Info& game, std::int64_t task) = 0;

 protected:
  ~SeatHooks() = default;
};

/// The outcome of a group's request, if one of its players may not enter.
struct EntryRefusal : Refusal {
  std::optional<MemberId> member{};
};
BOOST_DESCRIBE_STRUCT(EntryRefusal, (Refusal), (member))

}  // namespace parlor::room
