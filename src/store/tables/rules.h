// The files that games were made from, by their rules hash. Each version has a lease, and is kept until that ends.
#pragma once

#include <vector>

#include "parlor/game.h"
#include "store/sql.h"

namespace parlor::store {

void put_rules_files(Sql& sql, std::string_view hash, std::string_view sealed_files, Millis kept_until);
std::optional<std::string> find_rules_files(Sql& sql, std::string_view hash);

/// Returns false if that version is not stored.
bool renew_rules_files(Sql& sql, std::string_view hash, Millis kept_until);
/// Returns some of the hashes whose lease has ended.
std::vector<std::string> expired_rules_hashes(Sql& sql, Millis now);
/// Does nothing if the lease has been renewed.
void delete_expired_rules_files(Sql& sql, std::string_view hash, Millis now);

/// Finds out which of some hashes no stored room, set-aside room or finished match names. It reads a few rows at a
/// time.
class RulesSearch {
 public:
  explicit RulesSearch(std::vector<std::string> hashes) : unused_(std::move(hashes)) {}

  /// It only reads. Each step may have a transaction of its own.
  void step(Sql& sql);
  bool done() const { return unused_.empty() || stage_ == Stage::done; }

  const std::vector<std::string>& used() const { return used_; }
  const std::vector<std::string>& unused() const { return unused_; }

 private:
  // Rooms come first, so that one which is set aside or ends its match meanwhile is met again.
  enum class Stage { rooms, matches, done };

  void look_in(std::string_view sealed_state);

  std::vector<std::string> unused_;
  std::vector<std::string> used_;
  Stage stage_ = Stage::rooms;
  std::string after_room_;
  std::int64_t before_journal_ = INT64_MAX;
};

}  // namespace parlor::store
