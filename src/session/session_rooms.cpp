// How a session's requests reach its room once, also while the room moves to another node.
#include "base/assert.h"
#include "base/log.h"
#include "base/text.h"
#include "session/sessions.h"
#include "store/sealed.h"

namespace parlor::session {

journal::Caller Session::caller() {
  journal::Caller caller{.from = address(),
                         .call = last_call_,
                         .client = client_address_.key(),
                         .may_start_ticks = client_address_.may_start_ticks(loop().now())};
  if (!can_resume()) return caller;
  if (!evicted_) may_be_stored_ = true;
  caller.receipt = record().receipt();
  return caller;
}

void Session::call_room(const std::optional<std::string>& room, std::function<void(journal::Caller)> send,
                        Review review) {
  PARLOR_ASSERT(busy_ && !in_room_call_);
  in_room_call_ = true;
  waiting().review = std::move(review);
  send_until_answered(room, [this, send = std::move(send)] { send(caller()); });
}

void Session::ask_room(const std::string& room, net::Loop::Task send) { send_until_answered(room, std::move(send)); }

void Session::send_until_answered(const std::optional<std::string>& room, net::Loop::Task send) {
  // The task is shared, because the answer may come while it runs.
  const auto task = std::make_shared<const net::Loop::Task>(std::move(send));
  waiting().unanswered = {room, task};
  if (!in_doubt_) (*task)();
}

void Session::answer(Outcome outcome) {
  in_room_call_ = false;
  Waiting ended = end_waiting();
  if (ended.stored_outcome) outcome = std::move(*ended.stored_outcome);
  if (ended.review) {
    const auto review_and_finish = [&] {
      ended.review(outcome);
      finish(outcome);
    };
    continue_call(review_and_finish, &outcome);
  } else {
    finish(std::move(outcome));
  }
  release_successor();
}

void Session::report_to_room() {
  if (room_ && !in_doubt_ && !sessions_.stopping_)
    sessions_.rooms_.send(room::messages::Report{*room_, address(), linked()});
}

void Session::note_arrival(const std::string& room) {
  room_ = room;
  if (identity_)
    log::info({room, identity_->who.player}, "player {} entered room {}", identity_->who.player, quote(room));
}

void Session::note_departure(const Notice& left) {
  room_.reset();
  if (!peer_) timer_.start(loop(), 0);
  if (!identity_) return;
  const std::string& player = identity_->who.player;
  log::info({left.room, player}, "player {} left room {} ({})", player, quote(left.room),
            decode<Left>(left.data.node()).reason);
}

void Session::begin_seat_request(std::shared_ptr<SeatRequest> request) {
  PARLOR_ASSERT(!seat_request() && !room_);
  waiting().seat_request = request;
  send_until_answered(std::nullopt, [request = std::move(request)] { request->send(); });
}

void Session::end_seat_request() {
  PARLOR_ASSERT(seat_request());
  end_waiting().seat_request->on_end();
  release_successor();
  if (!peer_) timer_.start(loop(), 0);
}

void Session::follow(const cluster::MapChange& change) {
  if (in_doubt_) return;  // It goes on under the newest map anyway.
  if (waiting_ && waiting_->unanswered) {
    const std::optional<std::string>& asked = waiting_->unanswered->room;
    if (asked && change.rehomes(*asked)) return begin_new_epoch();
    if (!asked && !waiting_->at_barrier) {
      // Any room may have the message, and a new epoch would make that room's commit fail.
      waiting_->at_barrier = std::make_shared<net::Loop::Task>([this] { begin_new_epoch(); });
      sessions_.rooms_.barrier().pass([wanted = std::weak_ptr(waiting_->at_barrier)] {
        if (const auto go_on = wanted.lock()) (*go_on)();
      });
    }
  }
  if (!room_ || !change.rehomes(*room_)) return;
  has_view_ = false;
  report_to_room();
}

void Session::begin_new_epoch() {
  PARLOR_ASSERT(!in_doubt_);
  waiting_->at_barrier.reset();
  in_doubt_ = true;
  ++epoch_;
  resolve_doubt();
}

/// Once the new epoch is stored, the message can no longer take effect, so the database knows whether it did.
void Session::resolve_doubt() {
  using Epoch = std::optional<store::SessionEpoch>;
  const auto begin_epoch = [self = address()](store::Sql& sql) -> Epoch {
    const auto session = static_cast<std::int64_t>(self.member);
    if (!store::begin_session_epoch(sql, session, self.node, self.epoch)) return std::nullopt;
    return store::lock_session_epoch(sql, session);
  };
  sessions_.db_.run(store::Lane::journal, begin_epoch, [this](const std::optional<Epoch>& epoch) {
    if (!epoch) return sessions_.resolve_later(*this);
    on_doubt_resolved(*epoch);
  });
}

void Session::on_doubt_resolved(const std::optional<store::SessionEpoch>& epoch) {
  in_doubt_ = false;
  if (!peer_) timer_.start(loop(), 0);
  const auto is_unanswered = [this] { return waiting_ && waiting_->unanswered; };

  if (!epoch) {
    // The session has moved to another node meanwhile, or a restored backup has lost its row. The new epoch belongs to
    // that node, so this copy must not use it in its last report to a room.
    --epoch_;
    evict(0, [](const std::optional<std::string>&) {});
    if (seat_request()) return end_seat_request();
    if (is_unanswered()) answer(Outcome::refusal(replaced()));
    return;
  }

  if (!room_) room_ = epoch->room;
  if (room_ && seat_request()) end_seat_request();
  const bool has_taken_effect = in_room_call_ && epoch->call == last_call_;
  has_view_ = false;
  report_to_room();
  if (!is_unanswered()) return;
  if (!has_taken_effect) {
    const auto send_again = waiting_->unanswered->send_again;
    return (*send_again)();
  }

  waiting_->stored_outcome = decode<Outcome>(store::unseal(epoch->sealed_outcome));
  if (!room_) return answer({});
  // A reply comes after the view that shows its effect, so it waits for the answer to a look.
  ask_room(*room_, [this, room = *room_] { sessions_.rooms_.send(room::messages::Look{room, address()}); });
}

}  // namespace parlor::session
