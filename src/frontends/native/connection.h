#pragma once

#include "base/inspect.h"
#include "frontends/native/frontend.h"
#include "frontends/native/udp_traffic.h"
#include "net/request_queue.h"

namespace parlor::native {

/// The native protocol on one link, from whole messages to the session and back. A subclass supplies the framing.
class Connection : private session::Peer {
 protected:
  Connection(net::Link& link, Frontend& frontend) : link_(link), frontend_(&frontend), request_queue_(link) {}
  ~Connection() = default;

  /// Sends one message, which is already in the connection's encoding.
  virtual void transmit(std::string_view message) = 0;
  virtual bool may_use_udp() const = 0;

  net::Link& link() const { return link_; }
  std::optional<Encoding> encoding() const { return encoding_; }
  /// Fixes the encoding if this is its first use. These two close the link when they return false.
  bool use_encoding(Encoding encoding);
  bool admit_size(std::uint64_t bytes);

  /// Takes the whole frames off the front of a stream, and returns the bytes used.
  std::size_t receive_frames(std::string_view stream);
  void receive_message(std::string_view message);

  void go_on();
  bool has_work() const { return session_ ? session_->busy() || !request_queue_.empty() : greeted_ && !fetching_; }
  void send_bye(const Refusal& reason);
  void leave_session();

 private:
  friend class UdpTraffic;

  void reply(session::Seq seq, const session::Reply& reply) override;
  void push(session::Seq seq, const NoticePtr& notice) override;
  void dismiss(const Refusal& reason) override;
  void charge(const net::Cost& cost) override { link_.charge(cost); }
  session::ClientAddress client_address() const override { return session::ClientAddress(link_); }
  bool congested() const override { return link_.congested(); }

  enum class Arrival { fresh, from_queue };
  void handle(std::string_view encoded, Arrival arrival);
  void run(const ClientMessage& message, const std::optional<Flaw>& flaw);
  void run_notify(const Notify& notify, const std::optional<Flaw>& flaw);
  void run_waiting();
  void greet(const Hello& hello);
  void welcome(const Hello& hello);
  PatchForm choose_form(const Hello& hello) const;

  // connection_udp.cpp has these.
  void open_channel();
  void receive_from_channel(Node message);
  void run_repeated(RepeatedNotifies notifies, bool may_stop);

  void send(const Data& message);
  void put(const Data& message);
  void reject(std::string_view cause);

  net::Link& link_;
  Frontend* frontend_;  // It changes when the link moves to its session's loop.
  session::Session* session_ = nullptr;
  net::RequestQueue request_queue_;
  LinkCounts counts_;
  std::unique_ptr<UdpTraffic> udp_;
  std::optional<Encoding> encoding_;
  bool may_open_channel_ = false;
  bool greeted_ = false;
  bool fetching_ = false;  // While this is true, the end of the input means that the client has given up.
};

}  // namespace parlor::native
