#pragma once

#include "protocol/refusals.h"
#include "services/loop_context.h"
#include "services/player_lock.h"

namespace parlor::services {

/// A seat or a ticket belongs to a player, so a session with one can neither get another nor become someone else.
Verdict check_not_in_room_or_queue(const session::Session& session);

/// Checks the form and the size of what a caller gives for on_enter.
Verdict check_entry_args(const std::optional<Data>& args);

/// A call that its session has begun. Whoever gets it must end it exactly once, now or later. It is cheap to copy, and
/// stays valid until then.
struct Request {
  LoopContext& context;
  session::Session& session;

  /// The caller must be signed in.
  const Player& who() const { return session.identity()->who; }
  Millis unix_time() const { return context.loop.unix_time(); }
  store::TakeSpace space_taker() const { return session.client_address().space_taker(context.loop.now()); }

  void refuse(const Refusal& refusal) const { session.refuse(refusal); }

  /// Wraps a callback that continues the call. If the callback throws, the call is refused and the server goes on.
  template <class Step>
  auto later(Step step) const {
    return [&caller = session, step = std::move(step)]<class... Args>(Args&&... args) {
      caller.continue_call([&] { step(std::forward<Args>(args)...); });
    };
  }

  /// Sends an input to a room, whose answer ends the call.
  void send_to_room(const std::string& room, match::Action action, session::Session::Review review = {}) const;

  /// Runs `work` on a snapshot, and charges the caller for it. `then` gets its result, unless the call has been refused
  /// because the database failed. With Sees::results, the snapshot has the results of all matches that have ended.
  /// With Sees::hooks, it has what the hooks of the caller's ended stays and matches have stored.
  enum class Sees { commits, results, hooks };
  template <class Work, class Then>
  void read(Sees sees, Work work, Then then) const {
    using Value = std::invoke_result_t<Work&, store::Sql&>;
    using Measured = std::pair<std::optional<Value>, net::Cost>;
    const auto measure = [&loop = context.loop, work = std::move(work)](store::Sql& sql) {
      Measured result;
      result.second = store::measure(loop, sql, [&] { result.first = work(sql); });
      return result;
    };
    const auto go_on = later([request = *this, then = std::move(then)](std::optional<Measured> result) {
      if (!result) return request.refuse(store::unavailable());
      request.session.charge(result->second);
      then(std::move(*result->first));
    });
    if (sees == Sees::results) return context.outbox.read_after_results(measure, go_on);
    if (sees == Sees::hooks) return context.tasks.run_after_tasks_of(who().player, store::Lane::read, measure, go_on);
    context.db.run(store::Lane::read, measure, go_on);
  }

  /// Calls `then` once the hooks of the caller's ended stays and matches have run, unless the call has been refused.
  void after_hooks(std::function<void()> then) const {
    read(Sees::hooks, [](store::Sql&) { return true; }, [then = std::move(then)](bool) { then(); });
  }
};

/// A request whose route answers with a `Result`. Each of these methods ends the call.
///
/// Database work runs on another thread, so it must own what it uses, and it may run more than once. It returns a
/// `Result` or an `OrRefusal<Result>`.
template <class Result>
struct Call : Request {
  using Work = std::function<OrRefusal<Result>(store::Sql&)>;

  Call(const Request& request) : Request(request) {}

  void reply(const OrRefusal<Result>& result) const { session.finish(Outcome::of(result)); }

  /// Answers with what `work` reads.
  void query(Work work, Sees sees = Sees::commits) const {
    const auto answer = [work = std::move(work)](store::Sql& sql) { return Outcome::of(work(sql)); };
    read(sees, answer, [&caller = session](Outcome outcome) { caller.finish(std::move(outcome)); });
  }

  /// Runs `work` in a transaction that has the caller's player locked, and stores the answer with it. So the call takes
  /// effect once, even if it is resent after a crash. A refusal undoes nothing, so check before you write.
  void transact(Work work) const {
    session.transact(store::Lane::service, [work = std::move(work)](store::Sql& sql, const auto& identity) {
      lock_player(sql, identity.value().who.player);
      return Outcome::of(work(sql));
    });
  }
};

}  // namespace parlor::services
