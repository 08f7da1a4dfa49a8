// How a call takes effect once: the session's record is stored in the same transaction as the call's effect.
#include "base/assert.h"
#include "base/failure.h"
#include "base/log.h"
#include "base/text.h"
#include "session/sessions.h"

namespace parlor::session {
namespace {

/// What a transaction brings back to the loop.
struct Stored {
  Outcome outcome;
  std::optional<Identity> identity;
  net::Cost cost;
};

}  // namespace

bool Session::begin(CallId call) {
  loop().assert_in_loop_thread();
  PARLOR_ASSERT(!busy_);
  if (has_called_ && call <= last_call_) {
    const Outcome* outcome = backlog_.outcome_of(call);
    send(Reply{call, outcome ? *outcome : Outcome::refusal({"forgotten", "that call's outcome is no longer kept"})});
    return false;
  }
  last_call_ = call;
  has_called_ = true;
  busy_ = true;
  // This pays for waking other threads, and for a share of a commit. It is paid first, or else all the links of an
  // address could make a call before the first was charged.
  constexpr net::Nanos ns_for_a_call = 100'000;
  charge({.cpu_ns = ns_for_a_call});
  return true;
}

void Session::finish(Outcome outcome) {
  PARLOR_ASSERT(busy_);
  constexpr net::Nanos ns_for_a_byte = 20;  // Most replies are put together and sent where no stopwatch runs.
  charge({.cpu_ns = std::ssize(outcome.data.encoded()) * ns_for_a_byte});
  busy_ = false;
  send(Reply{last_call_, std::move(outcome)});
  if (!peer_) timer_.start(loop(), 0);
}

/// A call that has reached a room or the database is finished from there.
void Session::abandon_call(const Outcome* stored) {
  if (!busy_ || in_room_call_ || in_transaction_) return;
  finish(stored ? *stored : Outcome::refusal({"unavailable", "the server has failed; nothing was changed"}));
}

void Session::continue_call(const std::function<void()>& step, const Outcome* stored) {
  const CallId call = last_call_;
  const std::optional<std::string> failure = failure_of(step);
  if (!failure) return;
  log::error("a call has failed: {}", quote_failure(*failure));
  if (last_call_ == call) abandon_call(stored);
}

void Session::transact(store::Lane lane, Change change, WithOutcome then) {
  PARLOR_ASSERT(busy_ && !in_transaction_);
  if (evicted_) return refuse(replaced());
  in_transaction_ = true;
  if (lane == store::Lane::journal || !may_be_saving_)
    return start_transaction(lane, std::move(change), std::move(then));

  // The lanes keep no order between them, and an earlier save must not overwrite what this call stores.
  sessions_.db_.after_writes([this, lane, change = std::move(change), then = std::move(then)](bool has_ended) {
    if (has_ended) {
      may_be_saving_ = false;
      return start_transaction(lane, change, then);
    }
    in_transaction_ = false;
    release_successor();
    refuse(store::unavailable());
  });
}

void Session::start_transaction(store::Lane lane, Change change, WithOutcome then) {
  const bool takes_epoch = epoch_ == 0 && sessions_.limits_.can_move;
  if (!evicted_ && (can_resume() || takes_epoch)) may_be_stored_ = true;

  const auto work = [&loop = loop(), before = record(), change = std::move(change), can_resume = can_resume(),
                     takes_epoch, node = address().node](store::Sql& sql) {
    Record after = before;
    Outcome outcome;
    const net::Cost cost = store::measure(loop, sql, [&] {
      outcome = change(sql, after.identity);
      if (takes_epoch) store::add_session_epoch(sql, static_cast<std::int64_t>(after.token.id), node);
      if (can_resume) store::put_session(sql, after.receipt(), outcome.secret ? Data() : encode(outcome));
    });
    return Stored{std::move(outcome), std::move(after.identity), cost};
  };
  sessions_.db_.run(lane, work, [this, takes_epoch, then = std::move(then)](std::optional<Stored> stored) {
    in_transaction_ = false;
    release_successor();
    if (!stored) return refuse(store::unavailable());
    charge(stored->cost);
    if (takes_epoch) epoch_ = store::first_epoch;
    set_identity(std::move(stored->identity));
    if (then) return continue_call([&] { then(stored->outcome); }, &stored->outcome);
    finish(std::move(stored->outcome));
  });
}

/// A new player has nothing to lose, so the answer waits for the database only if other nodes have to find the session.
void Session::sign_in_first(Identity identity, store::Work store_player) {
  Outcome outcome = Outcome::of(identity.who);
  if (sessions_.limits_.can_move) {
    return transact(store::Lane::journal, [=](store::Sql& sql, std::optional<Identity>& self) {
      self = identity;
      store_player(sql);
      return outcome;
    });
  }
  set_identity(std::move(identity));
  may_be_saving_ = true;
  sessions_.db_.write(std::move(store_player));
  finish(std::move(outcome));
  save();
}

void Session::save_before_call(store::Done then) {
  if (!can_resume()) return then(true);
  Record before = record();
  --before.last_call;
  may_be_stored_ = true;
  sessions_.db_.write([receipt = before.receipt()](store::Sql& sql) { store::put_session(sql, receipt, Data()); },
                      std::move(then));
}

void Session::save() {
  if (!identity_ || busy_ || evicted_ || !can_resume()) return;
  may_be_stored_ = true;
  may_be_saving_ = true;
  sessions_.db_.write([receipt = record().receipt()](store::Sql& sql) { store::put_session(sql, receipt, Data()); });
}

}  // namespace parlor::session
