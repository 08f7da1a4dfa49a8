#pragma once

#include <list>

#include "cluster/messenger.h"

namespace parlor::room {

class Rooms;

/// Waits until every room of the cluster has stored or refused the requests that it took under earlier revisions of
/// the map. After that, no message from a node that has gone, and none that a change of the map has outdated, can take
/// effect any more.
///
/// A session passes it before it finds out what became of such a message. The fence alone would keep the message from
/// taking effect twice, but only by failing its room's commit, and with it the calls and ticks of others.
class RequestBarrier {
 public:
  RequestBarrier(cluster::Messenger& messenger, const Rooms& rooms);

  /// Calls `then` at once if this loop has passed it under the current map.
  void pass(net::Loop::Task then);

 private:
  struct Round {
    std::size_t awaited = 0;  // This many loops have yet to answer.
    std::vector<net::Loop::Task> waiting{};
  };

  struct Question {
    cluster::Revision revision;
    std::vector<std::string> rooms;  // These rooms may still have such requests.
    net::Loop::Task respond;
  };

  void count_answer(cluster::Revision revision);
  void review_questions();

  cluster::Messenger& messenger_;
  const Rooms& rooms_;
  std::optional<cluster::Revision> passed_;
  std::map<cluster::Revision, Round> rounds_;
  std::list<Question> questions_;
  net::Timer timer_{[this] { review_questions(); }};
};

}  // namespace parlor::room
