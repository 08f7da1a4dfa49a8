#include "session/session.h"

#include "account/accounts.h"
#include "account/credentials.h"
#include "account/throttle.h"
#include "base/log.h"
#include "protocol/refusals.h"
#include "session/sessions.h"
#include "store/player_tables.h"

namespace parlor::session {
namespace {

constexpr account::Rate chat_rate{.burst = 5, .interval = 1000};

std::string_view room_shown_by(const Notice& view) {
  const std::optional<Node> room = view.data.node().find("room");
  if (!room) throw BadValue("a view names no room");
  return room->text();
}

}  // namespace

Session::Session(Sessions& home, TokenHash token, const FrontendPolicy& policy)
    : home_(home), token_(token), policy_(policy) {}

void Session::restore(const Record& record, const std::vector<Reply>& replies, const store::SessionEpoch& epoch) {
  std::optional<Identity> identity = record.identity;
  if (identity && !identity->account) identity->who.guest = true;  // format 5 does not say
  become(std::move(identity));
  room_ = epoch.room;
  epoch_ = static_cast<std::uint32_t>(epoch.number);
  last_call_ = record.last_call;
  has_called_ = stored_ = true;
  for (const Reply& reply : replies) backlog_.add(reply);
  backlog_.restart_at(max_seq);  // what was sent before the restart is not known, whatever the client has seen
  expires_ = home_.loop().now() + home_.limits().linger_ms;
  timer_.start(home_.loop(), home_.limits().linger_ms);
}

room::SessionAddress Session::address() const { return {id(), home_.messenger().here().node, epoch_}; }

Origin Session::origin() const {
  const std::shared_ptr<net::ConnectionLimiter::AddressUsage> address_usage = address_usage_.lock();
  return address_usage ? Origin(address_usage->name) : std::nullopt;
}

net::ClientKey Session::client_key() const { return static_cast<net::ClientKey>(std::hash<Origin>()(origin())); }

void Session::charge(const net::Cost& cost) {
  if (peer_) return peer_->link().charge(cost);
  if (const auto address_usage = address_usage_.lock()) address_usage->work.charge(cost, home_.loop().now());
}

bool Session::may_start_ticks() const {
  const auto address_usage = address_usage_.lock();
  return !address_usage || address_usage->work.may_start_ticks(home_.loop().now());
}

store::TakeSpace Session::space_taker() const {
  return [weak = address_usage_, now = home_.loop().now(), granted = false](const store::WriteCount& count) mutable {
    const auto address_usage = weak.lock();
    // The transaction may have started over.
    granted = granted || !address_usage || address_usage->work.take_space(count.growth, now);
    return granted;
  };
}

void Session::attach(Peer& peer, std::optional<Seq> seen) {
  if (peer_) peer_->dismiss(replaced());
  peer_ = &peer;
  address_usage_ = peer.link().address_usage();
  timer_.stop();
  if (!seen || !can_replay(*seen)) {
    backlog_.restart_at(seen);
    home_.tell_missed_results(*this);
  }
  for (const Backlog::Entry& entry : backlog_.replayable()) {
    if (entry.seq > seen) transmit(entry);
  }
  has_view_ = false;
  catch_up();
}

void Session::catch_up() {
  if (!has_view_) report_to_room();
}

void Session::report_to_room() {
  if (room_ && !settling_ && !home_.stopping())
    home_.rooms().send(room::messages::Report{*room_, address(), peer_ != nullptr});
}

void Session::detach() {
  peer_ = nullptr;
  expires_ = home_.loop().now() + (can_resume() ? home_.limits().linger_ms : 0);
  review_absence();
}

void Session::succeed(const room::SessionAddress& predecessor, WithRoom then) {
  waiting().predecessor = predecessor;
  home_.evict(predecessor, id(), [this, then = std::move(then)](const std::optional<std::string>& room) {
    waiting_->predecessor = {};
    if (!waiting_->successor) waiting_.reset();
    then(room);
  });
}

void Session::evict(MemberId successor, WithRoom then) {
  evicted_ = true;
  if (peer_) std::exchange(peer_, nullptr)->dismiss(replaced());
  expires_ = 0;
  timer_.start(home_.loop(), 0);
  // A login passes its wait on and is not waited for: two that each waited for the other would never end.
  const room::SessionAddress predecessor = waiting_ ? waiting_->predecessor : room::SessionAddress();
  if (predecessor.member != 0 && predecessor.member != successor)
    return home_.evict(predecessor, successor, std::move(then));
  if (!in_room_call_ && !queue_) return then(room_);
  if (const WithRoom overtaken = std::exchange(waiting().successor, std::move(then))) overtaken(std::nullopt);
}

void Session::expel(const Refusal& reason, WithRoom then) {
  if (peer_) std::exchange(peer_, nullptr)->dismiss(reason);
  evict(0, std::move(then));
}

void Session::become(std::optional<Identity> identity) {
  if (peer_ && identity && (!identity_ || identity_->who.player != identity->who.player)) {
    log::info({.player = identity->who.player}, "player {} signed in as {}{}", identity->who.player,
              identity->who.guest ? "the guest " : "", quote(identity->who.name));
  }
  home_.address_book().remove(*this);
  identity_ = std::move(identity);
  if (!evicted_) home_.address_book().add(*this);
}

Session::Waiting& Session::waiting() {
  if (!waiting_) waiting_ = std::make_unique<Waiting>();
  return *waiting_;
}

/// Waits for a call in progress or a ticket to end, since either may yet put the session in a room.
void Session::review_absence() {
  if (busy_) return;
  if (queue_) return withdraw("dropped");
  if (settling_) return;
  report_to_room();
  // A room may hold a seat for longer, and the session is the way back to it.
  const bool may_be_held = room_ && !evicted_ && can_resume();
  const Millis longer = may_be_held ? (room::seat_holds_for_a_host - 1) * home_.limits().linger_ms : 0;
  const Millis left = expires_ + longer - home_.loop().now();
  if (left > 0) return timer_.start(home_.loop(), left);
  if (stored_)
    home_.db().write([id = id()](store::Sql& sql) { store::delete_session(sql, static_cast<std::int64_t>(id)); });
  if (identity_ && identity_->account && !evicted_) note_activity_if_guest();
  become(std::nullopt);
  home_.remove(id());
}

bool Session::begin(CallId call) {
  if (has_called_ && call <= last_call_) {
    const Outcome* outcome = backlog_.outcome_of(call);
    send(Reply{call, outcome ? *outcome : Outcome::refusal({"forgotten", "that call's outcome is no longer kept"})});
    return false;
  }
  last_call_ = call;
  has_called_ = busy_ = true;
  // For waking other threads, and a share of a commit. It is paid first, or all the links of an address could make a
  // call before the first was charged.
  constexpr net::Nanos ns_for_a_call = 100'000;
  charge({.cpu_ns = ns_for_a_call});
  return true;
}

void Session::finish(Outcome outcome) {
  constexpr net::Nanos ns_for_a_byte = 20;  // most replies are put together and sent where no stopwatch runs
  charge({.cpu_ns = std::ssize(outcome.data.encoded()) * ns_for_a_byte});
  busy_ = false;
  send(Reply{last_call_, std::move(outcome)});
  if (!peer_) timer_.start(home_.loop(), 0);
}

void Session::answer(Outcome outcome) {
  in_room_call_ = false;
  const std::unique_ptr<Waiting> waiting = std::move(waiting_);
  if (waiting && waiting->review) waiting->review(outcome);
  finish(waiting && waiting->outcome ? *waiting->outcome : std::move(outcome));
  if (waiting) release_successor(*waiting);
}

/// Not at once: a room may be in the middle of answering, and a successor goes straight to that room.
void Session::release_successor(Waiting& waiting) {
  if (waiting.successor) home_.loop().defer([then = std::move(waiting.successor), room = room_] { then(room); });
}

void Session::send(Backlog::Message message) {
  if (can_resume()) return transmit(backlog_.add(std::move(message)));
  transmit({0, std::move(message)});
}

void Session::transmit(const Backlog::Entry& entry) {
  if (!peer_) return;
  const auto* reply = std::get_if<Reply>(&entry.message);
  reply ? peer_->reply(entry.seq, *reply) : peer_->push(entry.seq, std::get<NoticePtr>(entry.message));
}

void Session::notify(const NoticePtr& notice) {
  if (notice->topic == Topic::view && !room_) note_arrival(room_shown_by(*notice));
  if (notice->topic == Topic::left && room_ != decode<Left>(notice->data.node()).room) return;  // told twice
  if (notice->topic == Topic::left) note_departure(decode<Left>(notice->data.node()));
  if (notice->reliable()) {
    send(notice);
  } else if (peer_ && (!notice->shows_room() || wants(*notice))) {
    peer_->push(0, notice);
  }
  if (queue_ && (room_ || notice->topic == Topic::unqueued)) end_ticket();
}

void Session::note_arrival(std::string_view room) {
  room_ = room;
  if (identity_)
    log::info({room, identity_->who.player}, "player {} entered room {}", identity_->who.player, quote(room));
}

void Session::note_departure(const Left& left) {
  room_.reset();
  if (!peer_) timer_.start(home_.loop(), 0);
  if (!identity_) return;
  const std::string& player = identity_->who.player;
  log::info({left.room, player}, "player {} left room {} ({})", player, quote(left.room), left.reason);
}

/// Once one patch is skipped, all are, until a whole view comes.
bool Session::wants(const Notice& view_or_patch) {
  has_view_ = !peer_->congested() && (has_view_ || view_or_patch.topic == Topic::view);
  return has_view_;
}

bool Session::spend(Quota Quotas::* quota) {
  const Verdict refusal = (home_.quotas().*quota).charge(origin(), home_.loop().now());
  if (refusal) refuse(*refusal);
  return !refusal;
}

void Session::sign_in_as_guest(const std::optional<std::string>& name) {
  if (const Verdict refusal = check_unengaged()) return refuse(*refusal);
  if (identity_ && !identity_->who.guest) return refuse({"already_logged_in", "log out first"});
  if (const Verdict refusal = name ? account::check_name(*name) : Verdict()) return refuse(*refusal);
  const bool is_new = !identity_;
  if (is_new && !spend(&Quotas::guests)) return;
  Identity guest =
      is_new ? Identity{{home_.new_player_id(), "Guest " + std::to_string(1000 + home_.entropy().below(9000)), true}}
             : *identity_;
  if (name) guest.who.name = *name;
  // A guest who has done nothing yet has nothing to lose, but another node's room has to find it stored.
  if (is_new ? home_.messenger().clustered() : name && can_resume()) {
    return transact([guest, now = home_.loop().unix_time()](store::Sql& sql, std::optional<Identity>& self) {
      self = guest;
      store::note_activity(sql, guest.who.player, now);
      account::rename_guest(sql, guest.who.player, guest.who.name);
      return Outcome::of(guest.who);
    });
  }
  become(std::move(guest));
  if (is_new) note_activity_if_guest();
  finish(Outcome::of(identity_->who));
  if (is_new) save();
}

void Session::note_activity_if_guest() {
  if (!identity_->who.guest) return;
  home_.db().write([player = identity_->who.player, now = home_.loop().unix_time()](store::Sql& sql) {
    store::note_activity(sql, player, now);
  });
}

room::Caller Session::caller() {
  room::Caller caller{
      .from = address(), .call = last_call_, .client = client_key(), .may_start_ticks = may_start_ticks()};
  if (!can_resume()) return caller;
  stored_ = stored_ || !evicted_;
  caller.receipt = record().receipt();
  return caller;
}

void Session::request(const std::string& room, match::Action action) {
  in_room_call_ = true;
  await(room, [this, room, action = std::move(action)] {
    home_.rooms().send(room::messages::Request{room, caller(), action});
  });
}

void Session::ask_room(match::Action action) { room_ ? request(*room_, std::move(action)) : refuse(not_in_room()); }

void Session::transact(std::function<Outcome(store::Sql&, std::optional<Identity>&)> work, WithOutcome then) {
  if (evicted_) return refuse(replaced());
  const auto shared = std::make_shared<std::pair<Record, Outcome>>(record(), Outcome());
  const cluster::NodeId enrols_on = epoch_ == 0 ? address().node : 0;
  stored_ = stored_ || can_resume() || enrols_on != 0;
  home_.db().write_metered(
      [shared, work = std::move(work), before = identity_, resumable = can_resume(), enrols_on](store::Sql& sql) {
        auto& [record, outcome] = *shared;
        record.identity = before;  // the transaction may have started over
        sql.take_turn();
        outcome = work(sql, record.identity);
        if (enrols_on != 0) store::add_session_epoch(sql, static_cast<std::int64_t>(record.token.id), enrols_on);
        if (resumable) store::put_session(sql, record.receipt(), outcome.secret ? Data() : encode(outcome));
      },
      [this, shared, enrols_on, then = std::move(then)](bool stored, const net::Cost& cost) {
        charge(cost);
        if (!stored) return refuse(store::unavailable());
        if (enrols_on != 0) epoch_ = store::first_epoch;
        become(shared->first.identity);
        then ? then(shared->second) : finish(shared->second);
      });
}

void Session::query(std::function<Outcome(store::Sql&)> work) {
  const auto outcome = std::make_shared<Outcome>();
  home_.db().read_metered([outcome, work = std::move(work)](store::Sql& sql) { *outcome = work(sql); },
                          [this, outcome](bool was_read, const net::Cost& cost) {
                            charge(cost);
                            finish(was_read ? *outcome : Outcome::refusal(store::unavailable()));
                          });
}

void Session::save() {
  if (!identity_ || busy_ || evicted_ || !can_resume()) return;
  stored_ = true;
  home_.db().write([receipt = record().receipt()](store::Sql& sql) { store::put_session(sql, receipt, Data()); });
}

void Session::look_at_room() { room_ ? look_through(*room_) : refuse(not_in_room()); }

void Session::look_through(const std::string& room) {
  await(room, [this, room] { home_.rooms().send(room::messages::Look{room, address()}); });
}

void Session::chat(std::string text) {
  if (!room_) return refuse(not_in_room());
  if (!chat_rate.charge(chat_paid_off_at_, home_.loop().now()))
    return refuse({"throttled", "you are writing too fast"});
  await(room_, [this, room = *room_, text = std::move(text)] {
    home_.rooms().send(room::messages::Chat{room, address(), text});
  });
}

void Session::relay(room::Signal signal) {
  if (!room_) return notify(make_notice(Topic::error, encode(not_in_room())));
  // It counts this many times beyond its receivers, so that one sender cannot fill the link of a slow one.
  constexpr std::int64_t extra_copies = 16;
  charge({.sent_bytes = std::ssize(signal.data.encoded()) * extra_copies});
  home_.rooms().send(room::messages::Relay{*room_, id(), std::move(signal)});
}

void Session::steer(room::Control control) {
  if (!room_) return notify(make_notice(Topic::error, encode(not_in_room())));
  home_.rooms().send(room::messages::Steer{*room_, id(), std::move(control)});
}

}  // namespace parlor::session
