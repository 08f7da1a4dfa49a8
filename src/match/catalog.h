#pragma once

#include <map>

#include "parlor/rules.h"

namespace parlor::match {

/// The games that a server has, by name.
using Catalog = std::map<std::string, std::shared_ptr<const Rules>, std::less<>>;

}  // namespace parlor::match
