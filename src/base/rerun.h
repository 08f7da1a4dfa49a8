#pragma once

namespace parlor {

/// While a Rerun exists, this thread runs inputs that have succeeded before. A game with limits on time or memory must
/// loosen them then. Its use of both varies from run to run, and an input that only just succeeded must not fail its
/// room later.
class Rerun {
 public:
  Rerun() { ++depth(); }
  ~Rerun() { --depth(); }
  Rerun(const Rerun&) = delete;
  Rerun& operator=(const Rerun&) = delete;

  static bool is_under_way() { return depth() > 0; }

 private:
  static int& depth() {
    thread_local int count = 0;
    return count;
  }
};

}  // namespace parlor
