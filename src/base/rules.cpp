#include "parlor/rules.h"

#include "base/text.h"

namespace parlor {

Rules::Rules(Files files, std::string_view reader) : files_(std::move(files)) {
  if (files_.empty()) return;
  edition_ = digest(std::string(encode(files_).encoded()).append(files_.front().from_format_5 ? "" : reader));
}

}  // namespace parlor
