#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <string_view>

namespace parlor::session {

class Session;

/// The signed-in sessions of one loop, by their dialect and their player.
class PlayerIndex {
 public:
  using ByPlayer = boost::unordered_flat_map<std::string_view, Session*>;

  /// The session's identity has to stay as it is until the session is removed.
  void add(Session& session);
  void remove(const Session& session);

  Session* find(std::string_view player) const;
  /// The native protocol's name is empty.
  const ByPlayer& of_dialect(std::string_view dialect) const;

 private:
  std::map<std::string_view, ByPlayer> by_dialect_;
};

}  // namespace parlor::session
