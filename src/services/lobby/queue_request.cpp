#include "services/lobby/queue_request.h"

#include "services/lobby/kind_home.h"

namespace parlor::services::lobby {
namespace {

void end_unmatched(session::Session& session, const std::string& reason) {
  session.notify(unqueued_notice(reason));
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

void QueueRequest::send() {
  // It is sent again only after a change of the map. That has emptied every pool, so a withdrawn ticket is gone.
  if (withdrawn_for_) return end_unmatched(session_, *withdrawn_for_);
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
    if (session && session->awaits(message.to) && session->seat_request()) end_unmatched(*session, message.reason);
  });
}

}  // namespace parlor::services::lobby
