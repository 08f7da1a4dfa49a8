// The way to a session of any loop or node, from a room or from an author's handler.
#include "session/sessions.h"

namespace parlor::session {
namespace {

struct Tell {
  static constexpr std::string_view name = "tell";
  static constexpr bool packed = true;
  room::Address to;
  std::optional<room::Notice> notice;  // or else the same as in the last letter from that loop
};
PARLOR_FIELDS(Tell, to, notice)

struct Conclude {
  static constexpr std::string_view name = "outcome";
  room::Address to;
  room::Outcome outcome;
};
PARLOR_FIELDS(Conclude, to, outcome)

struct Post {
  static constexpr std::string_view name = "post";
  room::Address sender;
  std::vector<author::Mail> mail;
};
PARLOR_FIELDS(Post, sender, mail)

struct Charge {
  static constexpr std::string_view name = "charge";
  static constexpr bool packed = true;
  room::MemberId payer = 0;
  net::Cost cost;
};
PARLOR_FIELDS(Charge, payer, cost)

struct TellResults {
  static constexpr std::string_view name = "results";
  std::string player;
};
PARLOR_FIELDS(TellResults, player)

}  // namespace

std::optional<cluster::Place> Sessions::place_of(const room::Address& session) const {
  const cluster::NodeCard* node = exchange_.map().find(session.node);
  return node ? std::optional(node->place_of(session.member)) : std::nullopt;
}

void Sessions::notify(const room::Address& to, const room::NoticePtr& notice) {
  if (to.node == exchange_.here().node) {
    const std::size_t home = peers_.home_of(to.member);
    if (home == loop_.index()) return deliver(to, notice);
    return peers_.visit(loop_, home, [to, notice](Sessions& there) { there.deliver(to, notice); });
  }
  const std::optional<cluster::Place> place = place_of(to);
  if (!place || (notice->topic == room::Topic::relay && exchange_.trunk().congested(*place))) return;
  const bool is_repeat = std::exchange(last_sent_[*place], notice) == notice;
  exchange_.send(*place, Tell{to, is_repeat ? std::nullopt : std::optional(*notice)});
}

void Sessions::deliver(const room::Address& to, const room::NoticePtr& notice) {
  Session* session = find(to.member);
  if (session && (notice->topic != room::Topic::unqueued || session->awaits(to))) session->notify(notice);
}

void Sessions::answer(const room::Address& to, room::Outcome outcome) {
  if (const std::optional<cluster::Place> place = place_of(to))
    exchange_.send(*place, Conclude{to, std::move(outcome)});
}

void Sessions::charge(const room::Address& payer, const net::Cost& cost) {
  if (const std::optional<cluster::Place> place = place_of(payer)) exchange_.send(*place, Charge{payer.member, cost});
}

void Sessions::tell_missed_results(const std::string& player) { exchange_.send_all(TellResults{player}); }

void Sessions::post(const room::Address& sender, std::vector<author::Mail> mail) {
  if (!mail.empty()) exchange_.send_all(Post{sender, std::move(mail)});
}

void Sessions::take_letters() {
  exchange_.on<Tell>([this](Tell& letter, const cluster::Postmark& mark) {
    room::NoticePtr& last = last_heard_[mark.from];
    if (letter.notice) last = std::make_shared<const room::Notice>(std::move(*letter.notice));
    if (last) deliver(letter.to, last);
  });
  exchange_.on<Conclude>([this](Conclude& letter, const cluster::Postmark&) {
    Session* session = find(letter.to.member);
    if (session && session->awaits(letter.to)) session->answer(std::move(letter.outcome));
  });
  exchange_.on<Post>([this](const Post& letter, const cluster::Postmark&) {
    net::Cost cost;
    for (const author::Mail& mail : letter.mail)
      cost += net::Cost::of_sending(mail.notice.data.size(), address_book_.deliver(mail));
    charge(letter.sender, cost);
  });
  exchange_.on<TellResults>([this](const TellResults& letter, const cluster::Postmark&) {
    if (const Session* session = address_book_.find(letter.player)) tell_missed_results(*session);
  });
  exchange_.on<Charge>([this](const Charge& letter, const cluster::Postmark&) {
    if (Session* session = find(letter.payer)) session->charge(letter.cost);
  });
}

}  // namespace parlor::session
