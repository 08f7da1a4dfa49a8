#pragma once

#include <boost/unordered/unordered_flat_set.hpp>

#include "protocol/patch_form.h"
#include "protocol/player.h"

namespace parlor::replication {

/// The form in which each member of a room takes its ticks. It keeps nothing for a plain one.
class MemberForms {
 public:
  PatchForm of(MemberId member) const { return compact_.contains(member) ? PatchForm::compact : PatchForm::plain; }

  void set(MemberId member, PatchForm form) {
    if (form == PatchForm::compact) {
      compact_.insert(member);
    } else {
      compact_.erase(member);
    }
  }

 private:
  boost::unordered_flat_set<MemberId> compact_;
};

}  // namespace parlor::replication
