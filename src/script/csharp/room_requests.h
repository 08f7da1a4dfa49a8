// These answer what the rules ask of their room. Each argument must outlive the Answerer.
#pragma once

#include "parlor/scene.h"
#include "script/csharp/hosting/runtime.h"

namespace parlor::script::csharp {

Answerer answerer_for(Random& random);
Answerer answerer_for(BotTurn& turn);
Answerer answerer_for(const Seating& seating);
Answerer answerer_for(Step& step);
Answerer answerer_for(UntypedScene& scene, int seats);

}  // namespace parlor::script::csharp
