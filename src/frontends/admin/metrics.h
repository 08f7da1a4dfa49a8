/// docs/metrics.md lists the metrics.
#pragma once

#include "frontends/admin/failures.h"
#include "frontends/admin/figures.h"

namespace parlor::admin {

/// `handshakes` is null on a server without TLS.
std::string as_prometheus_text(const Figures& node, Failures failing, const net::HandshakeCounts* handshakes);

}  // namespace parlor::admin
