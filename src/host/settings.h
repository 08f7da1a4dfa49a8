#pragma once

#include <filesystem>
#include <map>
#include <stdexcept>

#include "base/log.h"
#include "frontends/dialects/jungle/settings.h"
#include "frontends/dialects/unet/settings.h"
#include "net/link_set.h"
#include "room/settings.h"
#include "services/settings.h"
#include "store/connect.h"

namespace parlor::host {

/// The person who started the server can correct this error. The message says how.
struct SetupError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Settings {
  Settings();

  // These come from flags.
  store::Location database;
  std::string cluster_url;
  std::string bind = "localhost";
  bool lan = false;
  std::size_t threads;
  std::vector<std::string> dialects;
  std::vector<std::string> unthrottled;
  bool any_ports = false;
  std::filesystem::path games_folder;

  // These are keys of the settings file.
  std::map<std::string, std::int64_t, std::less<>> ports;
  bool udp_enabled = true;
  std::string udp_address;
  std::string admin_bind = "localhost";
  std::string admin_secret;
  log::Format log_format = log::Format::text;
  net::LinkLimits link;
  net::LimiterSettings limiter;
  services::QuotaSettings quotas;
  std::string tls_certificate;
  std::string tls_key;
  std::vector<std::string> origins;
  std::int64_t max_request_bytes = 64 << 10;
  std::int64_t max_sessions = 200'000;
  room::RoomSettings rooms;
  Millis bots_after_ms = 5000;
  Millis start_after_ms = 3000;
  services::BackendSettings backend;
  std::string outbound_ca_file;
  std::string min_client_version;
  Millis lease_ms = 2500;
  std::int64_t token_days = 30;
  std::int64_t retention_days = 90;
  std::string tables_encoding = "UTF-8";
  dialects::jungle::Settings jungle;
  dialects::unet::Settings unet;

  services::HashCost hash_cost;  // Only tests change this.

  /// Throws SetupError for the mistakes that can be found only once all settings are known.
  void check() const;
};

}  // namespace parlor::host
