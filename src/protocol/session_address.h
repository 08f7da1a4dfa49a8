#pragma once

#include "protocol/patch_form.h"
#include "protocol/player.h"

namespace parlor {

/// Where to reach a member's session, and in which form.
struct SessionAddress {
  static constexpr bool packed = true;
  MemberId member = 0;
  std::uint32_t node = 0;
  std::uint32_t epoch = 0;  // See store/tables/session_epochs.h.
  PatchForm form = PatchForm::plain;
};
PARLOR_FIELDS(SessionAddress, member, node, epoch, form)

}  // namespace parlor
