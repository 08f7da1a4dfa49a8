/// docs/metrics.md lists the metrics.
#pragma once

#include "frontends/admin/failures.h"
#include "frontends/admin/figures.h"

namespace parlor::admin {

std::string as_prometheus_text(const Figures& node, Failures failing);

}  // namespace parlor::admin
