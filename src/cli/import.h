#pragma once

#include "store/connect.h"

namespace parlor::cli {

struct ImportFlags {
  std::string source;  // This is a MySQL URL.
  store::Location destination;
  bool dry_run = false;
};

/// Makes an account for each user of a Jungle Wars server, whether or not Parlor is running. Throws with the cause.
void import_jungle(const ImportFlags& flags);

}  // namespace parlor::cli
