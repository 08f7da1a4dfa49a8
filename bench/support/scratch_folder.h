#pragma once

#include <unistd.h>

#include <filesystem>

namespace parlor::bench {

/// Gone with this object. It is under build/, since /tmp is often memory, where a commit would cost nothing.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::string& use = "data")
      : path_("build/bench-" + use + "-" + std::to_string(getpid()) + "-" + std::to_string(++made_)) {
    if (!std::filesystem::create_directory(path_)) throw std::runtime_error(path_.string() + " is in the way");
  }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  static inline int made_ = 0;
  std::filesystem::path path_;
};

}  // namespace parlor::bench
