#include "frontends/admin/operations.h"

#include "base/log.h"
#include "base/text.h"

namespace parlor::admin {

void fail_operation(const Done& done, const std::string& failure) {
  log::error("an admin operation has failed: {}", quote_failure(failure));
  done(Outcome::refusal({"unavailable", "the server has failed in this operation; its log has the cause"}));
}

}  // namespace parlor::admin
