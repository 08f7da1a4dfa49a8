#include "frontends/native/connection.h"

#include <boost/endian/conversion.hpp>

#include "base/json.h"
#include "base/log.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "frontends/native/routes.h"
#include "protocol/refusals.h"

namespace parlor::native {
namespace {

constexpr std::size_t count_bytes = 4;

}  // namespace

bool Connection::use_encoding(Encoding encoding) {
  encoding_ = encoding_.value_or(encoding);
  if (encoding_ != encoding) reject("a connection keeps the encoding of its hello");
  return link_.open();
}

bool Connection::admit_size(std::uint64_t bytes) {
  if (std::cmp_greater(bytes, frontend_->max_request)) {
    link_.close(
        {"too_large", fmt::format("a frame of {} bytes is above the limit of {}", bytes, frontend_->max_request)});
  }
  return link_.open();
}

std::size_t Connection::receive_frames(std::string_view stream) {
  std::string_view rest = stream;
  if (!greeted_ && (rest.starts_with("GET ") || rest.starts_with("[0,{") || rest.starts_with("[0, "))) {
    encoding_ = encoding_.value_or(Encoding::json);
    reject("a frame starts with a 4-byte count, little-endian; browsers use the http port");
    return 0;
  }
  if (!greeted_ && (rest.starts_with("PROXY ") || rest.starts_with("\r\n\r\n"))) {
    encoding_ = encoding_.value_or(Encoding::json);
    reject("a PROXY header is taken only from the addresses in proxy.tcp");
    return 0;
  }
  while (rest.size() >= count_bytes) {
    if (!encoding_ && rest.size() > count_bytes)
      encoding_ = rest[count_bytes] == '[' ? Encoding::json : Encoding::msgpack;
    const std::size_t size = boost::endian::load_little_u32(bytes_of(rest).data());
    if (!admit_size(size) || rest.size() - count_bytes < size) break;
    receive_message(rest.substr(count_bytes, size));
    rest.remove_prefix(count_bytes + size);
  }
  return stream.size() - rest.size();
}

void Connection::receive_message(std::string_view message) {
  link_.note_frame(message.size());
  if (encoding_ != Encoding::json) return handle(message, Arrival::fresh);
  Data converted;
  try {
    converted = from_json_with_any_text(message);
  } catch (const BadValue& error) {
    return reject(error.what());
  }
  handle(converted.encoded(), Arrival::fresh);
}

void Connection::handle(std::string_view encoded, Arrival arrival) {
  const std::optional<Flaw> flaw = inspect(encoded);
  if (flaw && !flaw->readable) return reject(flaw->cause);
  if (log::trace && arrival == Arrival::fresh)
    log::trace("{} > {}", link_.address(), flaw ? std::string(flaw->cause) : describe(Node(encoded)));
  ClientMessage message;
  try {
    message = parse(Node(encoded));
  } catch (const BadValue& error) {
    return reject(fmt::format("not a message of the protocol: {}", error.what()));
  }

  const auto* hello = std::get_if<Hello>(&message);
  const bool is_ping = std::holds_alternative<Ping>(message);
  if (flaw && (hello || is_ping)) return reject(flaw->cause);
  if (std::exchange(greeted_, true) == (hello != nullptr))
    return reject("the first message, and no other, is the hello");
  if (hello) return greet(*hello);

  // A ping does not queue behind a slow call, or the client would take the wait for a dead link.
  const auto may_run = [&] {
    return is_ping ? link_.admit_request() : !session_->busy() && request_queue_.may_bypass();
  };
  if (session_ && (arrival == Arrival::from_queue || may_run())) {
    run(message, flaw);
  } else {
    request_queue_.push(encoded);
  }
}

void Connection::run(const ClientMessage& message, const std::optional<Flaw>& flaw) {
  const services::Request request{frontend_->context, *session_};
  std::visit(Overloaded{
                 [&](const Call& call) {
                   request.session.run_call(call.id, [&] {
                     if (flaw) return request.refuse(bad_argument(std::string(flaw->cause)));
                     frontend_->router.run_call(request, call);
                   });
                 },
                 [&](const Notify& notify) { run_notify(notify, flaw); },
                 [&](const Ping& ping) {
                   session_->acknowledge(ping.seen);
                   // No later frame or datagram may come that would do this.
                   if (udp_ && !udp_->is_in_use()) udp_->finish_on_link();
                   send(pong_message(ping.stamp, link_.loop().now()));
                 },
                 [&](const OpenChannel&) { open_channel(); },
                 [&](const RepeatedNotifies& notifies) { run_repeated(notifies, false); },
                 [&](const TickAcknowledgement&) { reject("an acknowledgement belongs in a datagram"); },
                 [](const Hello&) {},
             },
             message);
}

void Connection::run_notify(const Notify& notify, const std::optional<Flaw>& flaw) {
  const Verdict refusal = flaw ? bad_argument(std::string(flaw->cause))
                               : frontend_->router.run_notify({frontend_->context, *session_}, notify);
  if (refusal) push(0, make_notice(Topic::error, encode(*refusal)));
}

void Connection::run_waiting() {
  while (link_.open() && !session_->busy() && request_queue_.may_pop())
    handle(request_queue_.pop(), Arrival::from_queue);
}

void Connection::greet(const Hello& hello) {
  if (hello.protocol != protocol_version) return link_.close({"unsupported_protocol", "this server speaks protocol 1"});
  if (const Verdict refusal = frontend_->check_version(hello.version)) return link_.close(*refusal);
  if (!hello.resume) return welcome(hello);
  const session::TokenHash token = session::TokenHash::of(*hello.resume);
  Frontend& home = frontend_->peers.at(frontend_->context.sessions.home_of(token));
  link_.move_to(home.links, [this, &home, hello, token] {
    frontend_ = &home;
    const auto is_open = [link = link_.weak_from_this()] { return !link.expired() && link.lock()->open(); };
    fetching_ = true;
    home.context.sessions.fetch(token, is_open, [this, hello, is_open](const Verdict& refusal) {
      if (!is_open()) return;
      fetching_ = false;
      if (refusal) return link_.close(*refusal);
      link_.guard([&] {
        welcome(hello);
        run_waiting();
      });
    });
  });
}

void Connection::welcome(const Hello& hello) {
  std::string token = hello.resume.value_or("");
  if (hello.resume) session_ = frontend_->context.sessions.find(session::TokenHash::of(token));
  const bool resumed = session_ != nullptr;
  if (!resumed) {
    if (const Verdict refusal = link_.refusal()) return link_.close(*refusal);
    auto opened = frontend_->context.sessions.open(session::resumable_policy);
    if (!opened) return link_.close(session::server_full());
    session_ = &opened->session;
    token = std::move(opened->token);
  }
  const std::optional<session::Seq> seen = resumed ? hello.seen : std::nullopt;
  const std::optional<session::Identity>& self = session_->identity();
  const Millis timeout = frontend_->links.limits().timeout_ms;
  const PatchForm form = choose_form(hello);
  may_open_channel_ = form == PatchForm::cumulative;
  send(welcome_message({.session = std::move(token),
                        .resumed = resumed,
                        .replayed = seen && session_->can_replay(*seen),
                        .last_call = session_->last_call(),
                        .identity = self ? std::optional(self->who) : std::nullopt,
                        .room = session_->room(),
                        .heartbeat_ms = timeout / 3,
                        .timeout_ms = timeout,
                        .max_frame = max_frame,
                        .max_request = frontend_->max_request,
                        .udp = may_open_channel_}));
  session_->attach(*this, seen, form);
}

PatchForm Connection::choose_form(const Hello& hello) const {
  // JSON would carry the bytes of a compact patch as base64, and is meant to be read by people.
  if (hello.patches != Hello::Patches::compact || encoding_ != Encoding::msgpack) return PatchForm::plain;
  const bool has_udp = hello.udp == true && may_use_udp() && frontend_->channels.is_started();
  return has_udp ? PatchForm::cumulative : PatchForm::compact;
}

void Connection::reply(session::Seq seq, const session::Reply& reply) {
  link_.guard([&] {
    if (log::trace && reply.outcome.refused) {
      log::trace("{} call {} refused: {}", link_.address(), reply.call, describe(reply.outcome.data.node()));
    }
    if (udp_) udp_->finish_on_link();
    send(reply_message(seq, reply));
    if (!request_queue_.empty()) link_.defer([this] { run_waiting(); });
  });
}

void Connection::push(session::Seq seq, const NoticePtr& notice) {
  link_.guard([&] {
    if (notice->topic == Topic::error && log::trace) {
      log::trace("{} notify refused: {}", link_.address(), describe(notice->data.node()));
    }
    if (udp_ && udp_->send(notice)) return;
    if (notice->shows_room() || notice->topic == Topic::left) ++counts_.room_pushes;
    if (seq != 0) return send(push_message(seq, *notice));
    if (link_.takes_output()) transmit(frontend_->broadcast(notice, *encoding_));
  });
}

void Connection::send(const Data& message) {
  if (link_.takes_output()) put(message);
}

/// A hello may be waiting unread, in either encoding, unless the time for it has run out.
void Connection::send_bye(const Refusal& reason) {
  if (encoding_ || reason.code == "timeout") put(bye_message(reason));
}

void Connection::put(const Data& message) {
  if (encoding_ == Encoding::json) return transmit(to_json(message.node()));
  transmit(message.encoded());
}

void Connection::dismiss(const Refusal& reason) {
  session_ = nullptr;
  link_.close(reason);
}

void Connection::go_on() {
  if (!session_) return;
  session_->catch_up();
  run_waiting();
}

void Connection::leave_session() {
  udp_.reset();
  if (session_) std::exchange(session_, nullptr)->detach();
}

void Connection::reject(std::string_view cause) { link_.close({"malformed", std::string(cause)}); }

}  // namespace parlor::native
