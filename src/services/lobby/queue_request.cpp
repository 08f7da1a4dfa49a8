#include "services/lobby/queue_request.h"

#include "services/lobby/kind_home.h"

namespace parlor::services::lobby {
namespace {

void end_unmatched(session::Session& session, const Unqueued& why) {
  session.notify(make_notice(Topic::unqueued, encode(why)));
  session.end_seat_request();
}

}  // namespace

QueueRequest::QueueRequest(const Request& request, EnterQueue entry)
    : context_(request.context), session_(request.session), entry_(std::move(entry)), since_(context_.loop.now()) {}

void QueueRequest::withdraw(const std::string& reason, net::Loop::Task then) {
  withdrawn_for_ = reason;
  if (then) after_end_ = std::move(then);
  if (!session_.in_doubt())
    send_to_home_of_kind(context_.messenger, LeaveQueue{entry_.kind, session_.address(), reason});
}

void QueueRequest::send_again(const std::optional<std::string>& refused_by) {
  constexpr std::size_t max_remembered = 16;
  std::vector<std::string>& rooms = entry_.refused_by;
  if (refused_by) rooms.push_back(*refused_by);
  if (rooms.size() > max_remembered) rooms.erase(rooms.begin());
  // The session may be about to send it again itself, after a change of the map.
  if (sent_under_ == context_.messenger.map().revision) send();
}

void QueueRequest::send() {
  // It is sent again only when no pool has it, so a withdrawn ticket is gone.
  if (withdrawn_for_) return end_unmatched(session_, {*withdrawn_for_});
  sent_under_ = context_.messenger.map().revision;
  EnterQueue message = entry_;
  message.from = session_.address();
  message.player.who = session_.identity()->who;  // A guest may have registered meanwhile.
  message.waited_ms = context_.loop.now() - since_;
  send_to_home_of_kind(context_.messenger, std::move(message));
}

void QueueRequest::on_end() {
  if (after_end_) after_end_();
}

void receive_ticket_ends(LoopContext& context) {
  context.messenger.on<EndTicket>([&sessions = context.sessions](const EndTicket& message, const cluster::Envelope&) {
    session::Session* session = sessions.find(message.to.member);
    if (session && session->awaits(message.to) && session->seat_request()) end_unmatched(*session, message.why);
  });
  // It is deferred, because the room or the matchmaker that returns the ticket may be on this loop.
  context.messenger.on<ReturnTicket>([&context](const ReturnTicket& message, const cluster::Envelope&) {
    context.loop.defer([&sessions = context.sessions, message] {
      const session::Session* session = sessions.find(message.to.member);
      if (!session || !session->awaits(message.to)) return;
      if (const auto queued = std::dynamic_pointer_cast<QueueRequest>(session->seat_request()))
        queued->send_again(message.refused_by);
    });
  });
}

}  // namespace parlor::services::lobby
