#include "parlor/rules.h"

#include "base/compact_type.h"
#include "base/text.h"

namespace parlor {

void Match::views(std::span<const Viewer> viewers, const Seating& seating, const ViewSink& sink) const {
  for (const Viewer viewer : viewers) sink(view(viewer, seating).node(), false);
}

Rules::Rules(Files files, std::string_view reader) : files_(std::move(files)) {
  if (files_.empty()) return;
  hash_ = digest(std::string(encode(files_).encoded()).append(files_.front().is_of_format_5 ? "" : reader));
}

const CompactTypes& Rules::compact_types() const {
  std::call_once(compact_types_made_, [this] { compact_types_ = std::make_shared<const CompactTypes>(schema()); });
  return *compact_types_;
}

}  // namespace parlor
