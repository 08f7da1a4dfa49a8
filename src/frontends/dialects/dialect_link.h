#pragma once

#include <functional>

#include "frontends/dialects/services.h"
#include "net/request_queue.h"

namespace parlor::dialects {

/// The base of every dialect's frontend. It has a guest session that ends with the link. It handles frames one at a
/// time and in order, even when their calls go to other loops.
class DialectLink : public net::Protocol, private session::Peer {
 protected:
  using Request = services::Request;
  using Operation = std::function<void(const Request&)>;

  /// `framing` is null if an author cannot take the dialect's messages.
  DialectLink(net::Link& link, const DialectContext& context, const session::FrontendPolicy& policy,
              const services::handlers::Framing* framing);

  // These three may throw std::runtime_error, which closes the link as malformed.
  /// Returns the size of the first frame, once all of it is there.
  virtual std::optional<std::size_t> frame_size(std::string_view input) const = 0;
  virtual void handle(std::string_view frame) = 0;
  /// It is offered each frame that would have to wait. Returns true if it has handled the frame.
  virtual bool handle_at_once(std::string_view /*frame*/) { return false; }
  /// It is called for every frame, whoever will handle it.
  virtual void on_arrival() {}
  /// Writes a frame, which may come from an author's handler. It must make no call.
  virtual void send_frame(std::string_view frame);

  // These four are called from inside a room, so they may write to the link but make no call.
  virtual void on_view(Node view, bool first) = 0;
  virtual void on_left(std::string_view reason) = 0;
  virtual void on_signal(Node /*data*/) {}
  /// It gets every notice, after the three above. It is for a dialect that needs patches, ticks, events or chat.
  virtual void on_notice(const Notice& /*notice*/) {}

  /// It is called before the first frame is handled, and may make a call.
  virtual void on_signed_in() {}
  /// The link has ended, so no `then` will run any more.
  virtual void on_closed() {}

  /// The first bytes cause this by themselves. Returns false if the client is refused, and the link is then closed.
  bool sign_in();
  /// Starts one of the session's operations. Later frames wait until `then` has run, and it may make another call.
  void call(const Operation& operation, std::function<void(const Verdict&)> then);
  /// Does the same, and only traces a refusal.
  void call(const Operation& operation);
  /// Sends an input to the session's room, as a call.
  void act(match::Action action, std::function<void(const Verdict&)> then);
  void act(match::Action action);
  void relay(room::Signal signal) const { services::members::relay({context(), *session_}, std::move(signal)); }
  void steer(room::Control control) const { services::members::steer({context(), *session_}, std::move(control)); }
  /// It is valid only inside the `then` of a call that succeeded.
  Node result() const { return result_.node(); }
  void hold_requests(bool held);

  // A dialect's frames cannot carry a reason, so the trace is the only way to learn it.
  void trace(const Refusal& refusal) const;
  void skip(std::string_view reason) const;
  /// Gives a frame that the dialect does not know to the author's fallback, or else skips it.
  void pass_on(std::string_view frame, std::string_view reason);
  bool is_framing_alone() const { return author_handlers() && author_handlers()->framing_alone; }

  net::Link& link() const { return link_; }
  services::LoopContext& context() const { return context_.loop; }
  const Services& services() const { return context_.services; }
  session::Session& session() const { return *session_; }

 private:
  std::size_t receive(std::span<char> input) final;
  void proceed() final { handle_waiting(); }
  bool busy() const final { return then_ || !request_queue_.empty(); }
  void closed() final;

  void reply(session::Seq seq, const session::Reply& reply) final;
  void push(session::Seq seq, const NoticePtr& notice) final;
  void dismiss(const Refusal& reason) final;
  void charge(const net::Cost& cost) final { link_.charge(cost); }
  session::ClientAddress client_address() const final { return session::ClientAddress(link_); }
  bool congested() const final { return false; }  // A dialect's client needs every view.

  bool ready() const { return link_.open() && !held_ && !then_; }
  const services::handlers::Directory::Dialect* author_handlers() const;
  void dispatch(std::string_view frame);
  bool offer_to_author(std::string_view frame, bool to_fallback);
  void handle_waiting();
  void close_if_malformed(const std::function<void()>& read);

  net::Link& link_;
  DialectContext context_;
  const session::FrontendPolicy& policy_;
  const services::handlers::Framing* framing_;
  session::Session* session_ = nullptr;
  net::RequestQueue request_queue_;
  std::function<void(const Verdict&)> then_;
  Data result_;
  bool held_ = false;
  bool in_room_ = false;
};

}  // namespace parlor::dialects
