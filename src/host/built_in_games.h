#pragma once

#include "match/catalog.h"

namespace parlor::host {

match::Catalog built_in_games();

}  // namespace parlor::host
