#include "host/built_in_games.h"

#include "base/embedded.h"
#include "games/arpg/arpg.h"
#include "games/doudizhu/doudizhu.h"
#include "games/gomoku/gomoku.h"
#include "games/jungle/jungle.h"
#include "games/lockstep/lockstep.h"
#include "games/relay/relay.h"
#include "parlor/rules_of.h"

namespace parlor::host {

match::Catalog built_in_games() {
  match::Catalog games;
  for (const auto& rules :
       {rules_of<arpg::Arpg>(as_files(arpg_tables())), rules_of<doudizhu::DouDizhu>(), rules_of<gomoku::Gomoku>(),
        rules_of<jungle::Jungle>(), rules_of<lockstep::Lockstep>(), rules_of<relay::Relay>()}) {
    games.emplace(rules->info().name, rules);
  }
  return games;
}

}  // namespace parlor::host
