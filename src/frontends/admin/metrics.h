/// docs/metrics.md lists the metrics.
#pragma once

#include "frontends/admin/figures.h"

namespace parlor::admin {

std::string as_prometheus_text(const Figures& node);

}  // namespace parlor::admin
