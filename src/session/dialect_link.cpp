#include "session/dialect_link.h"

#include "base/log.h"

namespace parlor::session {

DialectLink::DialectLink(net::Link& link, Sessions& sessions, const FrontendPolicy& policy)
    : link_(link), sessions_(sessions), policy_(policy), request_queue_(link) {
  link.expect_no_hello();
  // A client should hear an author's messages, or be turned away, before it has spoken.
  if (authors() || link.refusal()) link.defer([this] { sign_in(); });
}

bool DialectLink::sign_in() {
  if (session_) return true;
  if (const Verdict refusal = link_.refusal()) return link_.close(*refusal), false;
  const auto opened = sessions_.open(policy_);
  if (!opened) return link_.close(server_full()), false;
  session_ = &opened->session;
  session_->attach(*this, std::nullopt);
  call([](Session& session) { session.sign_in_as_guest(std::nullopt); },
       [this](const Verdict& refusal) { refusal ? link_.close(*refusal) : on_signed_in(); });
  return true;
}

std::size_t DialectLink::receive(std::span<char> input) {
  if (!sign_in()) return 0;
  std::string_view rest(input.data(), input.size());
  or_close([&] {
    while (const std::optional<std::size_t> size = frame_size(rest)) {
      const std::string_view frame = rest.substr(0, *size);
      rest.remove_prefix(*size);
      link_.note_frame(frame.size());
      on_arrival();
      if (ready() && request_queue_.may_bypass()) {
        dispatch(frame);
      } else if (!handle_at_once(frame)) {
        request_queue_.push(frame);
      }
    }
  });
  return input.size() - rest.size();
}

void DialectLink::handle_waiting() {
  or_close([this] {
    while (ready() && request_queue_.may_pop()) dispatch(request_queue_.pop());
  });
}

const author::Directory::Dialect* DialectLink::authors() const {
  return policy_.framing ? sessions_.handlers().dialect(policy_.framing->dialect) : nullptr;
}

void DialectLink::dispatch(std::string_view frame) {
  if (offer_to_author(frame, false)) return;
  is_framing_alone() ? pass_on(frame, "no handler takes that code") : handle(frame);
}

void DialectLink::pass_on(std::string_view frame, std::string_view reason) {
  if (!offer_to_author(frame, true)) skip(reason);
}

bool DialectLink::offer_to_author(std::string_view frame, bool to_fallback) {
  if (!authors()) return false;
  std::optional<DialectMessage> message;
  try {
    message = policy_.framing->split(frame);
  } catch (const BadValue& error) {
    return skip(error.what()), true;
  }
  const auto* handler = authors()->handler(to_fallback ? std::nullopt : std::optional(message->code));
  if (!handler) return false;
  const std::string name = fmt::format("{} message {}", policy_.framing->dialect, author::text_of(message->code));
  log::trace("{} > {}, for a handler of yours", link_.address(), name);
  const auto handle_it = [handler = *handler, message = std::move(*message)](Context& context) {
    return handler(context, message), Data();
  };
  call([&](Session& session) { session.run_errand(name, handle_it); });
  return true;
}

void DialectLink::call(const std::function<void(Session&)>& operation) {
  call(operation, [this](const Verdict& refusal) {
    if (refusal) trace(*refusal);
  });
}

void DialectLink::send_frame(std::string_view frame) {
  if (link_.takes_output()) link_.output() += frame;
}

void DialectLink::or_close(const std::function<void()>& read) {
  try {
    read();
  } catch (const std::runtime_error& error) {
    link_.close({"malformed", error.what()});
  }
}

void DialectLink::hold_requests(bool held) {
  if (std::exchange(held_, held) && !held) link_.defer([this] { handle_waiting(); });
}

void DialectLink::call(const std::function<void(Session&)>& operation, std::function<void(const Verdict&)> then) {
  then_ = std::move(then);
  session_->begin(session_->last_call() + 1);
  operation(*session_);
}

void DialectLink::trace(const Refusal& refusal) const {
  log::trace("{} refused: {}: {}", link_.address(), refusal.code, refusal.message);
}

void DialectLink::skip(std::string_view reason) const { log::trace("{} frame skipped: {}", link_.address(), reason); }

void DialectLink::reply(Seq, const Reply& reply) {
  link_.guard([&] {
    const Verdict refusal = reply.outcome.refused ? decode<Refusal>(reply.outcome.data.node()) : Verdict();
    result_ = reply.outcome.data;
    link_.defer([this, refusal] {
      std::exchange(then_, nullptr)(refusal);
      handle_waiting();
    });
  });
}

void DialectLink::push(Seq, const NoticePtr& notice) {
  link_.guard([&] {
    if (notice->topic == Topic::frame) return send_frame(notice->data.node().bytes());
    if (notice->topic == Topic::view) on_view(notice->data.node(), !std::exchange(in_room_, true));
    if (notice->topic == Topic::relay) {
      Cursor seat_and_data = notice->data.node().items();
      seat_and_data.next();
      on_signal(seat_and_data.next());
    }
    if (notice->topic == Topic::left && std::exchange(in_room_, false)) {
      on_left(decode<Left>(notice->data.node()).reason);
    }
    on_notice(*notice);
  });
}

void DialectLink::dismiss(const Refusal& reason) {
  session_ = nullptr;
  link_.close(reason);
}

void DialectLink::closed() {
  link_.guard([this] { on_closed(); });  // The session must be detached even if this throws.
  if (session_) std::exchange(session_, nullptr)->detach();
}

}  // namespace parlor::session
