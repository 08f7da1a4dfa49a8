// The messages of a client that uses UDP.
#include "frontends/native/connection.h"

namespace parlor::native {

void Connection::open_channel() {
  if (!std::exchange(may_open_channel_, false))
    return reject("a link opens at most one channel, and only if its welcome says udp");
  net::Channel::Secrets secrets;
  udp_ = std::make_unique<UdpTraffic>(*this, frontend_->channels, link_, counts_, secrets);
  send(channel_message(secrets, frontend_->channels.public_address()));
}

/// These messages do not wait behind a call, because controls must go on while one is running.
void Connection::receive_from_channel(Node encoded) {
  if (!link_.open()) return;
  const ClientMessage message = parse(encoded);
  if (const auto* notifies = std::get_if<RepeatedNotifies>(&message)) return run_repeated(*notifies, true);
  if (const auto* notify = std::get_if<Notify>(&message)) {
    if (link_.admit_request()) run_notify(*notify, inspect(encoded.encoded()));
    return;
  }
  const auto* acknowledgement = std::get_if<TickAcknowledgement>(&message);
  if (!acknowledgement) throw BadValue("a message in a datagram starts with 2, 5 or 6");
  const AppliedTick applied = udp_->acknowledge(*acknowledgement);
  if (session_->room() && udp_->is_in_use() && link_.admit_request())
    frontend_->context.rooms.send(room::messages::Acknowledge{*session_->room(), session_->id(), applied});
}

/// Notifies from a datagram may stop at a limit, since the client repeats them. Those from the link come only once.
void Connection::run_repeated(RepeatedNotifies notifies, bool may_stop) {
  constexpr std::size_t max_items = 128;
  if (notifies.items.left() > max_items) return reject("a message repeats at most 128 notifies");
  for (std::int64_t number = notifies.first; notifies.items && link_.open(); ++number) {
    const Node data = notifies.items.next();
    if (number > counts_.taken_notifies + 1) return;
    if (number <= counts_.taken_notifies) continue;
    if (may_stop && !link_.admit_request()) return;
    if (!may_stop) link_.count_request();
    ++counts_.taken_notifies;
    run_notify({notifies.route, data}, inspect(data.encoded()));
  }
}

}  // namespace parlor::native
