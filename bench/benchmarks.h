// Each prints its figures, or throws. main.cpp says what they measure.
#pragma once

#include "bench/support/program.h"

namespace parlor::bench {

using Measure = void(const Arguments&);

// clang-format off
namespace bot_load { Measure measure; }
namespace csharp_moves { Measure measure; }
namespace csharp_reloads { Measure measure; }
namespace csharp_ticks { Measure measure; }
namespace doudizhu_bots { Measure measure; }
namespace doudizhu_sets { Measure measure; }
namespace duels { Measure measure; }
namespace durability { Measure measure; }
namespace frames { Measure measure; }
namespace gomoku_bots { Measure measure; }
namespace hooks { Measure measure; }
namespace login_storm { Measure measure; }
namespace lua { Measure measure; }
namespace matchmaking { Measure measure; }
namespace math { Measure measure; }
namespace patches { Measure measure; }
namespace rank { Measure measure; }
namespace recovery { Measure measure; }
namespace route_floods { Measure measure; }
namespace udp_ticks { Measure measure; }
namespace world { Measure measure; }
// clang-format on

}  // namespace parlor::bench
