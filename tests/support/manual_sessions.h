#pragma once

#include "session/sessions.h"
#include "support/manual_database.h"
#include "support/manual_loop.h"

namespace parlor::test {

/// A frontend that only writes down what its session sends.
struct RecordingPeer final : session::Peer {
  void reply(session::Seq seq, const session::Reply& sent) override {
    seqs.push_back(seq);
    replies.push_back(sent.outcome);
  }
  void push(session::Seq seq, const NoticePtr& notice) override {
    seqs.push_back(seq);
    topics.push_back(notice->topic);
  }
  void dismiss(const Refusal& reason) override { dismissal = reason.code; }
  bool congested() const override { return is_congested; }
  void charge(const net::Cost& /*cost*/) override {}
  session::ClientAddress client_address() const override { return {}; }

  /// Returns the code of the last reply's refusal, or "" if it is none.
  std::string last_refusal() const {
    return replies.at(replies.size() - 1).refused ? decode<Refusal>(replies.back().data.node()).code : "";
  }

  std::vector<session::Seq> seqs;
  std::vector<Outcome> replies;
  std::vector<Topic> topics;
  std::string dismissal;
  bool is_congested = false;
};

struct NoSeatHooks final : room::SeatHooks {
  bool has_stays(const Info&) const override { return false; }
  bool has_result_hook(const Info&) const override { return false; }
  std::optional<Type> args_type(const Info&) const override { return {}; }
  Verdict check_args(const Info&, const std::optional<Data>&) const override { return {}; }
  void enter(const Info&, room::Entrant, Entered) override {}
  void give_back(std::vector<std::int64_t>, std::function<void()>) override {}
  void on_stays_ended(const Info&, const std::vector<std::int64_t>&) override {}
  void on_result_stored(const Info&, std::int64_t) override {}
};

/// The sessions of one loop of a lone server, with no sockets and no threads.
struct ManualSessions final : private net::Workers {
  static constexpr Millis linger_ms = 1000;

  explicit ManualSessions(ManualDatabase& database) : db(loop, database) {}

  net::Workers& workers() { return *this; }

  ManualLoop loop;
  match::Catalog games;
  cluster::NodeBus node_bus{{0, cluster::Map::lone(1)}, nullptr};
  cluster::Messenger messenger{loop, node_bus};
  store::DbClient db;
  NoSeatHooks hooks;
  net::PerLoop<session::Sessions> all;
  session::Sessions sessions{messenger, all, rooms, db, {.linger_ms = linger_ms}, Random::from_number(1)};
  room::Rooms rooms{{messenger, sessions, db, *this, hooks, games}, {}, Random::from_number(2)};

 private:
  bool submit(net::ClientKey /*client*/, net::Loop::Task /*task*/) override { return false; }
};

}  // namespace parlor::test
