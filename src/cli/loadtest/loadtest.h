// `parlor loadtest`: simulated players for a running server. docs/loadtest.md is its manual.
#pragma once

#include <filesystem>

#include "match/catalog.h"

namespace parlor::loadtest {

struct Flags {
  std::string address = "localhost";
  std::string authority;
  std::string game;
  std::filesystem::path games_folder;
  std::string options;     // They are written as JSON.
  std::string entry_args;  // So are these.
  std::optional<std::string> client_version;
  int seats = 0;  // This many players share a room. 0 means that they take every seat.
  int players = 60;
  int seconds = 30;
  int ramp_seconds = 5;
  double rate = 1;
  bool json = false;
};

/// Prints progress to standard error, and then prints the report. Throws if the test cannot be run. If the test met
/// errors, it throws after the report.
void run(const match::Catalog& games, const Flags& flags);

}  // namespace parlor::loadtest
