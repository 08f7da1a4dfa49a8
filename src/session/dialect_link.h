#pragma once

#include <functional>

#include "net/request_queue.h"
#include "session/sessions.h"

namespace parlor::session {

/// What every dialect needs around its own codec and translation: a guest session that ends with the link, and frames
/// that are handled one at a time and in order, though the calls that they make may cross to other loops.
class DialectLink : public net::Protocol, private Peer {
 protected:
  DialectLink(net::Link& link, Sessions& sessions, const FrontendPolicy& policy);

  // These three may throw std::runtime_error, which closes the link as malformed.
  /// The size of the first frame, once all of it is there.
  virtual std::optional<std::size_t> frame_size(std::string_view input) const = 0;
  virtual void handle(std::string_view frame) = 0;
  /// Offered each frame that would have to wait. True if it was handled out of turn.
  virtual bool handle_at_once(std::string_view /*frame*/) { return false; }
  /// For every frame, whoever is to handle it.
  virtual void on_arrival() {}
  /// Writes a frame, an author's too. It makes no call.
  virtual void send_frame(std::string_view frame);

  // These four are called from inside a room, so they may write to the link but make no call.
  virtual void on_view(Node view, bool first) = 0;
  virtual void on_left(std::string_view reason) = 0;
  virtual void on_signal(Node /*data*/) {}
  /// Every notice, after any of the above: for a dialect that needs patches, ticks, events or chat.
  virtual void on_notice(const Notice& /*notice*/) {}

  /// Before the first frame is handled. It may make a call.
  virtual void on_signed_in() {}
  /// The link has ended, so no `then` will run any more.
  virtual void on_closed() {}

  /// Happens by itself with the first bytes. False if the client is refused, and the link is closed.
  bool sign_in();
  /// Starts one of the session's operations. Later frames wait until `then` has run, and it may make another call.
  void call(const std::function<void(Session&)>& operation, std::function<void(const Verdict&)> then);
  /// The same where a refusal is only traced.
  void call(const std::function<void(Session&)>& operation);
  /// Inside the `then` of a call that succeeded.
  Node result() const { return result_.node(); }
  void hold_requests(bool held);

  // Dialects have no place for a reason, so the trace is the only way to learn it.
  void trace(const Refusal& refusal) const;
  void skip(std::string_view reason) const;
  /// For a frame that is no request of the dialect: gives it to the author's fallback, or else skips it.
  void pass_on(std::string_view frame, std::string_view reason);
  bool is_framing_alone() const { return authors() && authors()->framing_alone; }

  net::Link& link() const final { return link_; }
  Sessions& sessions() const { return sessions_; }
  Session& session() const { return *session_; }

 private:
  std::size_t receive(std::span<char> input) final;
  void proceed() final { handle_waiting(); }
  bool busy() const final { return then_ || !request_queue_.empty(); }
  void closed() final;

  void reply(Seq seq, const Reply& reply) final;
  void push(Seq seq, const NoticePtr& notice) final;
  void dismiss(const Refusal& reason) final;
  bool congested() const final { return false; }  // a dialect's client needs every step

  bool ready() const { return link_.open() && !held_ && !then_; }
  const author::Directory::Dialect* authors() const;
  void dispatch(std::string_view frame);
  bool offer_to_author(std::string_view frame, bool to_fallback);
  void handle_waiting();
  void or_close(const std::function<void()>& read);

  net::Link& link_;
  Sessions& sessions_;
  const FrontendPolicy& policy_;
  Session* session_ = nullptr;
  net::RequestQueue request_queue_;
  std::function<void(const Verdict&)> then_;
  Data result_;
  bool held_ = false;
  bool in_room_ = false;
};

}  // namespace parlor::session
