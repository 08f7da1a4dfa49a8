// What a session does when its room moves to another node, or its client does.
#include "session/sessions.h"
#include "store/sealed.h"

namespace parlor::session {

void Session::yield(net::Loop::Task then) {
  save();
  stored_ = false;
  evict(0, [then = std::move(then)](const std::optional<std::string>&) { then(); });
}

void Session::follow(const cluster::MapChange& change) {
  if (settling_) return;  // it goes on under the newest map
  const Doubt* doubt = waiting_ && waiting_->doubt ? &*waiting_->doubt : nullptr;
  if (doubt && doubt->room && change.rehomes(*doubt->room)) return begin_settling();
  if (doubt && !doubt->room && !waiting_->at_barrier) {
    // Any room may have the message, and settling would make its commit fail.
    waiting_->at_barrier = std::make_shared<net::Loop::Task>([this] { begin_settling(); });
    home_.rooms().barrier().pass([wanted = std::weak_ptr(waiting_->at_barrier)] {
      if (const auto go_on = wanted.lock()) (*go_on)();
    });
  }
  if (!room_ || !change.rehomes(*room_)) return;
  has_view_ = false;
  report_to_room();
}

void Session::begin_settling() {
  waiting_->at_barrier.reset();
  settling_ = true;
  ++epoch_;
  settle();
}

/// A new epoch ends whatever is left of the message, and then the database knows whether it took effect.
void Session::settle() {
  const auto found = std::make_shared<std::optional<store::SessionEpoch>>();
  home_.db().write(
      [found, self = address()](store::Sql& sql) {
        const auto session = static_cast<std::int64_t>(self.member);
        *found = store::begin_session_epoch(sql, session, self.node, self.epoch)
                     ? store::find_session_epoch(sql, session)
                     : std::nullopt;
      },
      [this, found](bool stored) { stored ? on_settled(*found) : home_.settle_later(*this); });
}

void Session::on_settled(const std::optional<store::SessionEpoch>& epoch) {
  settling_ = false;
  if (!peer_) timer_.start(home_.loop(), 0);
  if (!epoch) {  // it has yielded to another node meanwhile, or a restored backup has lost its row
    --epoch_;    // the number is that node's, and a room must not take this copy's last word for news
    evict(0, [](const std::optional<std::string>&) {});
    if (waiting_ && waiting_->doubt) queue_ ? end_ticket() : answer(Outcome::refusal(replaced()));
    return;
  }
  if (!room_) room_ = epoch->room;
  if (room_ && queue_) end_ticket();
  const bool has_taken_effect = in_room_call_ && epoch->call == last_call_;
  has_view_ = false;
  report_to_room();
  if (!waiting_ || !waiting_->doubt) return;
  if (!has_taken_effect) return net::Loop::Task(waiting_->doubt->send)();  // a copy, since an answer ends the doubt

  if (!waiting_->outcome) waiting_->outcome = decode<Outcome>(store::unseal(epoch->sealed_outcome));
  // A reply comes after the view that shows its effect, so it waits for the answer to a look.
  room_ ? look_through(*room_) : answer({});
}

}  // namespace parlor::session
