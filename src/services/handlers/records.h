#pragma once

#include <map>

#include "services/handlers/owners.h"

namespace parlor::services::handlers {

/// The stored records as one run of a handler sees them. Each method throws with the cause.
class Records {
 public:
  Records(store::Sql& sql, Owners& owners) : sql_(sql), owners_(owners) {}

  /// A record that is not there is null.
  Data load(std::string_view owner, std::string_view key);
  /// Returns false, with nothing changed, if that would take a player's records past their limit.
  bool store(std::string_view owner, std::string_view key, const Data& value);

  bool has_changes() const { return !changed_.empty(); }
  void write();

 private:
  struct Usage {
    std::int64_t count = 0;
    std::int64_t bytes = 0;
  };

  struct Owner {
    std::map<std::string, std::string, std::less<>> sealed_by_key;  // An erased record is empty.
    std::optional<Usage> stored;                                    // It is read only when a record grows.
    Usage added;
  };

  std::string load_sealed(std::string_view owner, std::string_view key);
  bool has_room(std::string_view player, Owner& changes, Usage growth);

  store::Sql& sql_;
  Owners& owners_;
  std::map<std::string, Owner, std::less<>> changed_;
};

}  // namespace parlor::services::handlers
