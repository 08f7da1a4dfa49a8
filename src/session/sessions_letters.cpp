// The way to a session of any loop or node, from a room or from an author's handler.
#include "session/sessions.h"

namespace parlor::session {
namespace {

struct Tell {
  static constexpr std::string_view name = "tell";
  static constexpr bool packed = true;
  room::SessionAddress to;
  std::optional<Notice> notice;  // or else the same as in the last message from that loop
};
PARLOR_FIELDS(Tell, to, notice)

struct Conclude {
  static constexpr std::string_view name = "outcome";
  room::SessionAddress to;
  Outcome outcome;
};
PARLOR_FIELDS(Conclude, to, outcome)

struct Post {
  static constexpr std::string_view name = "post";
  room::SessionAddress sender;
  std::vector<author::Mail> mail;
};
PARLOR_FIELDS(Post, sender, mail)

struct Charge {
  static constexpr std::string_view name = "charge";
  static constexpr bool packed = true;
  MemberId payer = 0;
  net::Cost cost;
};
PARLOR_FIELDS(Charge, payer, cost)

struct TellResults {
  static constexpr std::string_view name = "results";
  std::string player;
};
PARLOR_FIELDS(TellResults, player)

}  // namespace

std::optional<cluster::LoopAddress> Sessions::place_of(const room::SessionAddress& session) const {
  const cluster::NodeInfo* node = messenger_.map().find(session.node);
  return node ? std::optional(node->place_of(session.member)) : std::nullopt;
}

void Sessions::notify(const room::SessionAddress& to, const NoticePtr& notice) {
  if (to.node == messenger_.here().node) {
    const std::size_t home = peers_.home_of(to.member);
    if (home == loop_.index()) return deliver(to, notice);
    return peers_.visit(loop_, home, [to, notice](Sessions& there) { there.deliver(to, notice); });
  }
  const std::optional<cluster::LoopAddress> place = place_of(to);
  if (!place || (notice->topic == Topic::relay && messenger_.streams().congested(*place))) return;
  const bool is_repeat = std::exchange(last_sent_[*place], notice) == notice;
  messenger_.send(*place, Tell{to, is_repeat ? std::nullopt : std::optional(*notice)});
}

void Sessions::deliver(const room::SessionAddress& to, const NoticePtr& notice) {
  Session* session = find(to.member);
  if (session && (notice->topic != Topic::unqueued || session->awaits(to))) session->notify(notice);
}

void Sessions::answer(const room::SessionAddress& to, Outcome outcome) {
  if (const std::optional<cluster::LoopAddress> place = place_of(to))
    messenger_.send(*place, Conclude{to, std::move(outcome)});
}

void Sessions::charge(const room::SessionAddress& payer, const net::Cost& cost) {
  if (const std::optional<cluster::LoopAddress> place = place_of(payer))
    messenger_.send(*place, Charge{payer.member, cost});
}

void Sessions::tell_missed_results(const std::string& player) { messenger_.send_all(TellResults{player}); }

void Sessions::post(const room::SessionAddress& sender, std::vector<author::Mail> mail) {
  if (!mail.empty()) messenger_.send_all(Post{sender, std::move(mail)});
}

void Sessions::register_messages() {
  messenger_.on<Tell>([this](Tell& message, const cluster::Envelope& envelope) {
    NoticePtr& last = last_heard_[envelope.from];
    if (message.notice) last = std::make_shared<const Notice>(std::move(*message.notice));
    if (last) deliver(message.to, last);
  });
  messenger_.on<Conclude>([this](Conclude& message, const cluster::Envelope&) {
    Session* session = find(message.to.member);
    if (session && session->awaits(message.to)) session->answer(std::move(message.outcome));
  });
  messenger_.on<Post>([this](const Post& message, const cluster::Envelope&) {
    net::Cost cost;
    for (const author::Mail& mail : message.mail)
      cost += net::Cost::of_sending(mail.notice.data.size(), address_book_.deliver(mail));
    charge(message.sender, cost);
  });
  messenger_.on<TellResults>([this](const TellResults& message, const cluster::Envelope&) {
    if (const Session* session = address_book_.find(message.player)) tell_missed_results(*session);
  });
  messenger_.on<Charge>([this](const Charge& message, const cluster::Envelope&) {
    if (Session* session = find(message.payer)) session->charge(message.cost);
  });
}

}  // namespace parlor::session
