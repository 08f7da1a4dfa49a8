#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "protocol/patch_form.h"
#include "protocol/player.h"

namespace parlor::replication {

/// The form in which each member of a room takes its ticks. It keeps nothing for a plain one.
class MemberForms {
 public:
  PatchForm of(MemberId member) const {
    const auto found = forms_.find(member);
    return found == forms_.end() ? PatchForm::plain : found->second;
  }

  void set(MemberId member, PatchForm form) {
    if (form == PatchForm::plain) {
      forms_.erase(member);
    } else {
      forms_[member] = form;
    }
  }

 private:
  boost::unordered_flat_map<MemberId, PatchForm> forms_;
};

}  // namespace parlor::replication
