#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "author/errand.h"

namespace parlor::session {

class Session;

/// The signed-in sessions of one loop, by their dialect and their player, so that mail costs only its addressees.
class AddressBook {
 public:
  /// The session's identity has to stay as it is until it is removed.
  void add(Session& session);
  void remove(const Session& session);

  Session* find(std::string_view player) const;
  /// Returns how many it was for.
  std::size_t deliver(const author::Mail& mail) const;

 private:
  using ByPlayer = boost::unordered_flat_map<std::string_view, Session*>;
  std::map<std::string_view, ByPlayer> by_dialect_;
};

}  // namespace parlor::session
