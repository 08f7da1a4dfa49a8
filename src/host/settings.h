#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <stdexcept>

#include "account/credentials.h"
#include "base/log.h"
#include "frontends/dialects/jungle/settings.h"
#include "frontends/dialects/unet/settings.h"
#include "net/link_set.h"
#include "room/room.h"
#include "session/quotas.h"
#include "store/connect.h"

namespace parlor::host {

/// Something that the person who started the server can put right. The message says what.
struct SetupError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr Millis day_ms = 86'400'000;
inline constexpr std::array<std::string_view, 11> flags_with_variables{"config", "data",        "database",  "cluster",
                                                                       "bind",   "threads",     "dialect",   "tables",
                                                                       "games",  "unthrottled", "ready-file"};

struct Settings {
  Settings();

  // Flags.
  store::Location database;
  std::string cluster_url;
  std::string bind = "localhost";
  bool lan = false;
  std::size_t threads;
  std::vector<std::string> dialects;
  std::vector<std::string> unthrottled;
  bool any_ports = false;
  std::filesystem::path lua_games;

  // Keys of the settings file.
  std::map<std::string, std::int64_t, std::less<>> ports;
  std::string admin_bind = "localhost";
  std::string admin_secret;
  log::Format log_format = log::Format::text;
  net::LinkLimits link;
  net::GateSettings gate;
  session::QuotaSettings quotas;
  std::string tls_certificate;
  std::string tls_key;
  std::vector<std::string> origins;
  std::int64_t max_request_bytes = 64 << 10;
  std::int64_t max_sessions = 200'000;
  room::RoomSettings rooms;
  Millis bots_after_ms = 5000;
  Millis lease_ms = 2500;
  std::int64_t token_days = 30;
  std::int64_t retention_days = 90;
  std::string tables_encoding = "UTF-8";
  dialects::jungle::Settings jungle;
  dialects::unet::Settings unet;

  account::HashCost hash_cost;  // only tests change it

  /// All four throw SetupError. Keys match in any letter case.
  void load(const std::filesystem::path& toml_file);
  /// Returns a warning for each variable that looks like a slip for that of a key or a flag.
  std::vector<std::string> load_environment();
  void set(std::string_view key_equals_value);
  /// What can be told only once all are known.
  void check() const;
};

/// PARLOR_ROOM_JOURNAL for room.journal, and PARLOR_READY_FILE for ready-file.
std::string variable_for(std::string_view name);
/// Empty if it is unset. Throws SetupError if it holds what only a shell would have taken away.
std::string read_variable(const std::string& variable);

/// A settings file that gives every key this value, but for the secrets.
std::string as_toml(Settings settings);

/// Every key with its default and meaning, for --help.
std::string settings_help();

}  // namespace parlor::host
