#pragma once

#include <span>
#include <variant>
#include <vector>

#include "protocol/notice.h"
#include "protocol/outcome.h"

namespace parlor::session {

using Seq = std::int64_t;
using CallId = std::int64_t;

inline constexpr Seq max_seq = Seq{1} << 53;  // JavaScript cannot count higher exactly.

struct Reply {
  CallId call = 0;
  Outcome outcome;
};

/// Numbers the replies and reliable pushes of a session, and keeps them until the client acknowledges them.
/// Past its limits it forgets the oldest.
class Backlog {
 public:
  using Message = std::variant<Reply, NoticePtr>;
  struct Entry {
    Seq seq;
    Message message;
  };

  static constexpr std::size_t max_entries = 1024;
  static constexpr std::size_t max_bytes = 512 << 10;

  const Entry& add(Message message);
  void acknowledge(Seq seen);

  bool has_all_after(Seq seen) const { return forgotten_ <= seen && seen <= last_; }
  /// Gives up on replay, and counts on from `seen`, or from 0 for a client that has kept nothing.
  void restart_at(std::optional<Seq> seen);

  const std::vector<Entry>& entries() const { return entries_; }
  std::span<const Entry> replayable() const { return std::span(entries_).subspan(unreplayable_); }
  const Outcome* outcome_of(CallId call) const;

 private:
  void forget_oldest(std::size_t count);

  std::vector<Entry> entries_;
  std::uint32_t bytes_ = 0;
  std::uint32_t unreplayable_ = 0;  // This many of the oldest are kept only to answer a repeated call.
  Seq last_ = 0;
  Seq forgotten_ = 0;  // Nothing up to here can be replayed.
};

}  // namespace parlor::session
