#include "session/session.h"

#include "base/assert.h"
#include "base/log.h"
#include "base/text.h"
#include "session/sessions.h"

namespace parlor::session {

Session::Session(Sessions& sessions, TokenHash token, const FrontendPolicy& policy)
    : sessions_(sessions), token_(token), policy_(policy) {}

void Session::restore(const Record& record, const std::vector<Reply>& replies, const store::SessionEpoch& epoch) {
  std::optional<Identity> identity = record.identity;
  if (identity && !identity->account) identity->who.guest = true;  // Format 5 did not store this.
  set_identity(std::move(identity));
  room_ = epoch.room;
  epoch_ = static_cast<std::uint32_t>(epoch.number);
  last_call_ = record.last_call;
  has_called_ = true;
  may_be_stored_ = true;
  for (const Reply& reply : replies) backlog_.add(reply);
  backlog_.restart_at(max_seq);  // Nobody knows what was sent before, whatever the client has seen.
  expires_ = loop().now() + sessions_.limits_.linger_ms;
  timer_.start(loop(), sessions_.limits_.linger_ms);
}

net::Loop& Session::loop() const { return sessions_.messenger_.loop(); }

SessionAddress Session::address() const { return {id(), sessions_.messenger_.here().node, epoch_, form_}; }

void Session::set_identity(std::optional<Identity> identity) {
  if (peer_ && identity && (!identity_ || identity_->who.player != identity->who.player)) {
    log::info({.player = identity->who.player}, "player {} signed in as {}{}", identity->who.player,
              identity->who.guest ? "the guest " : "", quote(identity->who.name));
  }
  sessions_.players_.remove(*this);
  identity_ = std::move(identity);
  if (!evicted_) sessions_.players_.add(*this);
}

void Session::attach(Peer& peer, std::optional<Seq> seen, PatchForm form) {
  loop().assert_in_loop_thread();
  if (peer_) peer_->dismiss(replaced());
  peer_ = &peer;
  form_ = form;
  client_address_ = peer.client_address();
  timer_.stop();
  if (!seen || !can_replay(*seen)) {
    backlog_.restart_at(seen);
    sessions_.resync(*this);
  }
  for (const Backlog::Entry& entry : backlog_.replayable()) {
    if (entry.seq > seen) transmit(entry);
  }
  has_view_ = false;
  catch_up();
}

void Session::detach() {
  peer_ = nullptr;
  expires_ = loop().now() + (can_resume() ? sessions_.limits_.linger_ms : 0);
  check_expiry();
}

void Session::catch_up() {
  if (!has_view_) report_to_room();
}

void Session::charge(const net::Cost& cost) {
  if (peer_) return peer_->charge(cost);
  client_address_.charge(cost, loop().now());
}

void Session::notify(const NoticePtr& notice) {
  if (notice->topic == Topic::view && !room_) note_arrival(notice->room);
  if (notice->topic == Topic::left) {
    if (room_ != notice->room) return;  // It has been told already.
    note_departure(*notice);
  }
  if (notice->reliable()) {
    send(notice);
  } else if (peer_ && (!notice->shows_room() || wants(*notice))) {
    peer_->push(0, notice);
  }
  if (room_ && seat_request()) end_seat_request();
}

/// Once one patch is skipped, all are, until a whole view comes.
bool Session::wants(const Notice& view_or_patch) {
  const bool is_view = view_or_patch.topic == Topic::view;
  const bool is_in_form = view_or_patch.form.value_or(form_) == form_;
  has_view_ = is_in_form && !peer_->congested() && (has_view_ || is_view);
  if (is_view && !is_in_form) {
    // The room knows only of an earlier link, which took the other form. It is told later, since it may be the caller.
    loop().defer([&sessions = sessions_, member = id()] {
      if (Session* session = sessions.find(member)) session->catch_up();
    });
  }
  return has_view_;
}

void Session::send(Backlog::Message message) {
  if (can_resume()) return transmit(backlog_.add(std::move(message)));
  transmit({0, std::move(message)});
}

void Session::transmit(const Backlog::Entry& entry) {
  if (!peer_) return;
  if (const auto* reply = std::get_if<Reply>(&entry.message)) {
    peer_->reply(entry.seq, *reply);
  } else {
    peer_->push(entry.seq, std::get<NoticePtr>(entry.message));
  }
}

void Session::evict(MemberId successor, WithRoom then) {
  evicted_ = true;
  if (peer_) std::exchange(peer_, nullptr)->dismiss(replaced());
  expires_ = 0;
  timer_.start(loop(), 0);

  // A login that waits for its own predecessor passes the question on. Two that waited for each other would never end.
  const SessionAddress predecessor = waiting_ ? waiting_->predecessor : SessionAddress();
  if (predecessor.member != 0 && predecessor.member != successor)
    return sessions_.evict(predecessor, successor, std::move(then));
  if (is_final()) return then(room_);
  if (const WithRoom overtaken = std::exchange(waiting().successor, std::move(then))) overtaken(std::nullopt);
}

void Session::expel(const Refusal& reason, WithRoom then) {
  if (peer_) std::exchange(peer_, nullptr)->dismiss(reason);
  evict(0, std::move(then));
}

void Session::take_over_from(const SessionAddress& predecessor, WithRoom then) {
  waiting().predecessor = predecessor;
  sessions_.evict(predecessor, id(), [this, then = std::move(then)](const std::optional<std::string>& room) {
    end_waiting();
    then(room);
  });
}

void Session::yield(net::Loop::Task then) {
  save();
  may_be_stored_ = false;
  evict(0, [then = std::move(then)](const std::optional<std::string>&) { then(); });
}

Session::Waiting& Session::waiting() {
  if (!waiting_) waiting_ = std::make_unique<Waiting>();
  return *waiting_;
}

/// Returns what the session has waited with. Only a successor goes on waiting.
Session::Waiting Session::end_waiting() {
  if (!waiting_) return {};
  Waiting ended = std::move(*std::exchange(waiting_, nullptr));
  if (ended.successor) waiting().successor = std::exchange(ended.successor, nullptr);
  return ended;
}

/// It is deferred, because a room may be in the middle of answering, and a successor goes straight to that room.
void Session::release_successor() {
  if (!waiting_ || !waiting_->successor || !is_final()) return;
  loop().defer([then = std::exchange(waiting_->successor, nullptr), room = room_] { then(room); });
}

/// A session without a link first waits for its call or its seat request to end, since either may yet put it in a room.
void Session::check_expiry() {
  PARLOR_ASSERT(!peer_);
  if (busy_) return;
  if (const std::shared_ptr<SeatRequest> request = seat_request()) return request->on_link_dropped();
  if (in_doubt_) return;
  report_to_room();

  const SessionLimits& limits = sessions_.limits_;
  const bool may_have_seat = room_ && !evicted_ && can_resume();
  const Millis longer = may_have_seat ? limits.linger_with_seat_ms() - limits.linger_ms : 0;
  const Millis left = expires_ + longer - loop().now();
  if (left > 0) return timer_.start(loop(), left);

  if (may_be_stored_)
    sessions_.db_.write([id = static_cast<std::int64_t>(id())](store::Sql& sql) { store::delete_session(sql, id); });
  sessions_.remove(*this);
}

}  // namespace parlor::session
