#include "parlor/rules.h"

#include "base/text.h"

namespace parlor {

Rules::Rules(Files files, std::string_view reader) : files_(std::move(files)) {
  if (files_.empty()) return;
  hash_ = digest(std::string(encode(files_).encoded()).append(files_.front().skips_no_rows ? "" : reader));
}

}  // namespace parlor
