// The way from a room to a session of any loop or node.
#include "session/sessions.h"

namespace parlor::session {
namespace {

struct Notify {
  static constexpr std::string_view name = "tell";
  static constexpr bool packed = true;
  SessionAddress to;
  std::optional<Notice> notice;  // Without one, it repeats that of the last message from the same loop.
};
PARLOR_FIELDS(Notify, to, notice)

struct AnswerCall {
  static constexpr std::string_view name = "outcome";
  SessionAddress to;
  Outcome outcome;
};
PARLOR_FIELDS(AnswerCall, to, outcome)

struct Charge {
  static constexpr std::string_view name = "charge";
  static constexpr bool packed = true;
  MemberId payer = 0;
  net::Cost cost;
};
PARLOR_FIELDS(Charge, payer, cost)

}  // namespace

std::optional<cluster::LoopAddress> Sessions::place_of(const SessionAddress& session) const {
  const cluster::NodeInfo* node = messenger_.map().find(session.node);
  return node ? std::optional(node->place_of(session.member)) : std::nullopt;
}

void Sessions::notify(const SessionAddress& to, const NoticePtr& notice) {
  if (to.node == messenger_.here().node) {
    const std::size_t home = peers_.home_of(to.member);
    if (home == messenger_.here().loop) return deliver(to, notice);
    return peers_.visit(messenger_.loop(), home, [to, notice](Sessions& there) { there.deliver(to, notice); });
  }
  const std::optional<cluster::LoopAddress> place = place_of(to);
  if (!place || (notice->topic == Topic::relay && messenger_.streams().congested(*place))) return;
  const bool is_repeat = std::exchange(last_sent_[*place], notice) == notice;
  messenger_.send(*place, Notify{to, is_repeat ? std::nullopt : std::optional(*notice)});
}

void Sessions::deliver(const SessionAddress& to, const NoticePtr& notice) {
  if (Session* session = find(to.member)) session->notify(notice);
}

void Sessions::answer(const SessionAddress& to, Outcome outcome) {
  if (const std::optional<cluster::LoopAddress> place = place_of(to))
    messenger_.send(*place, AnswerCall{to, std::move(outcome)});
}

void Sessions::charge(const SessionAddress& payer, const net::Cost& cost) {
  if (const std::optional<cluster::LoopAddress> place = place_of(payer))
    messenger_.send(*place, Charge{payer.member, cost});
}

void Sessions::register_messages() {
  messenger_.on<Notify>([this](Notify& message, const cluster::Envelope& envelope) {
    NoticePtr& last = last_heard_[envelope.from];
    if (message.notice) last = std::make_shared<const Notice>(std::move(*message.notice));
    if (last) deliver(message.to, last);
  });
  messenger_.on<AnswerCall>([this](AnswerCall& message, const cluster::Envelope&) {
    Session* session = find(message.to.member);
    if (session && session->busy() && session->awaits(message.to)) session->answer(std::move(message.outcome));
  });
  messenger_.on<Charge>([this](const Charge& message, const cluster::Envelope&) {
    if (Session* session = find(message.payer)) session->charge(message.cost);
  });
}

}  // namespace parlor::session
