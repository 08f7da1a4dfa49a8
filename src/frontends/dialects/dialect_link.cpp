#include "frontends/dialects/dialect_link.h"

#include "base/log.h"

namespace parlor::dialects {

DialectLink::DialectLink(net::Link& link, const DialectContext& context, const session::FrontendPolicy& policy,
                         const services::handlers::Framing* framing)
    : link_(link), context_(context), policy_(policy), framing_(framing), request_queue_(link) {
  link.expect_no_hello();
  // A client should hear an author's messages, or be turned away, before it has spoken.
  if (author_handlers() || link.refusal()) link.defer([this] { sign_in(); });
}

bool DialectLink::sign_in() {
  if (session_) return true;
  const Verdict turned_away = link_.refusal();
  const auto opened = turned_away ? std::nullopt : context().sessions.open(policy_);
  if (!opened) {
    link_.close(turned_away.value_or(session::server_full()));
    return false;
  }
  session_ = &opened->session;
  session_->attach(*this, std::nullopt);
  call([this](const Request& request) { services().auth.sign_in_as_guest(request, {}); },
       [this](const Verdict& refusal) {
         if (refusal) return link_.close(*refusal);
         on_signed_in();
       });
  return true;
}

std::size_t DialectLink::receive(std::span<char> input) {
  if (!sign_in()) return 0;
  std::string_view rest(input.data(), input.size());
  close_if_malformed([&] {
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
  close_if_malformed([this] {
    while (ready() && request_queue_.may_pop()) dispatch(request_queue_.pop());
  });
}

const services::handlers::Directory::Dialect* DialectLink::author_handlers() const {
  return framing_ ? services().handlers.directory(context()).dialect(framing_->dialect) : nullptr;
}

void DialectLink::dispatch(std::string_view frame) {
  if (offer_to_author(frame, false)) return;
  if (is_framing_alone()) return pass_on(frame, "no handler takes that code");
  handle(frame);
}

void DialectLink::pass_on(std::string_view frame, std::string_view reason) {
  if (!offer_to_author(frame, true)) skip(reason);
}

bool DialectLink::offer_to_author(std::string_view frame, bool to_fallback) {
  if (!author_handlers()) return false;
  std::optional<DialectMessage> message;
  try {
    message = framing_->split(frame);
  } catch (const BadValue& error) {
    skip(error.what());
    return true;
  }
  const auto* handler = author_handlers()->handler(to_fallback ? std::nullopt : std::optional(message->code));
  if (!handler) return false;
  const std::string name = fmt::format("{} message {}", framing_->dialect, services::handlers::text_of(message->code));
  log::trace("{} > {}, for a handler of yours", link_.address(), name);
  const auto handle_it = [handler = *handler, message = std::move(*message)](Context& context) {
    handler(context, message);
    return Data();
  };
  call([&](const Request& request) { services().handlers.run(request, name, handle_it, framing_); });
  return true;
}

void DialectLink::call(const Operation& operation) {
  call(operation, [this](const Verdict& refusal) {
    if (refusal) trace(*refusal);
  });
}

void DialectLink::send_frame(std::string_view frame) {
  if (link_.takes_output()) link_.output() += frame;
}

void DialectLink::close_if_malformed(const std::function<void()>& read) {
  try {
    read();
  } catch (const std::runtime_error& error) {
    link_.close({"malformed", error.what()});
  }
}

void DialectLink::hold_requests(bool held) {
  if (std::exchange(held_, held) && !held) link_.defer([this] { handle_waiting(); });
}

void DialectLink::call(const Operation& operation, std::function<void(const Verdict&)> then) {
  then_ = std::move(then);
  const Request request{context(), *session_};
  request.session.run_call(request.session.last_call() + 1, [&] { operation(request); });
}

void DialectLink::act(match::Action action, std::function<void(const Verdict&)> then) {
  call([&](const Request& request) { services::members::act(request, std::move(action)); }, std::move(then));
}

void DialectLink::act(match::Action action) {
  call([&](const Request& request) { services::members::act(request, std::move(action)); });
}

void DialectLink::trace(const Refusal& refusal) const {
  log::trace("{} refused: {}: {}", link_.address(), refusal.code, refusal.message);
}

void DialectLink::skip(std::string_view reason) const { log::trace("{} frame skipped: {}", link_.address(), reason); }

void DialectLink::reply(session::Seq, const session::Reply& reply) {
  link_.guard([&] {
    const Verdict refusal = reply.outcome.refused ? decode<Refusal>(reply.outcome.data.node()) : Verdict();
    result_ = reply.outcome.data;
    link_.defer([this, refusal] {
      std::exchange(then_, nullptr)(refusal);
      handle_waiting();
    });
  });
}

void DialectLink::push(session::Seq, const NoticePtr& notice) {
  link_.guard([&] {
    if (notice->topic == Topic::dialect_frame) return send_frame(notice->data.node().bytes());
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

}  // namespace parlor::dialects
