#pragma once

#include "parlor/match_summary.h"

namespace parlor {

using MemberId = std::uint64_t;
using Player = detail::Player;

}  // namespace parlor
