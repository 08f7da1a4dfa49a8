#include "platform/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "platform/linux/descriptor.h"

namespace parlor::platform {

namespace fs = std::filesystem;

std::error_code create_private_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  return error;
}

void make_file_private(const fs::path& file) { fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write); }

void write_private_file(const fs::path& file, std::string_view text) {
  if (const std::error_code error = create_private_folder(file.parent_path())) throw std::system_error(error);
  std::string draft_name = file.string() + ".XXXXXX";
  const Descriptor draft(mkstemp(draft_name.data()));  // mkstemp() makes the file private.
  while (!text.empty()) {
    const ssize_t written = write(draft.number(), text.data(), text.size());
    if (written < 0) throw_errno();
    text.remove_prefix(written);
  }
  checked(fsync(draft.number()));
  fs::rename(draft_name, file);
}

bool FileLock::try_lock(const fs::path& file) {
  release();
  const int descriptor = checked(open(file.c_str(), O_RDWR | O_CLOEXEC));
  handle_ = descriptor;
  struct flock whole_file{};
  whole_file.l_type = F_WRLCK;
  whole_file.l_whence = SEEK_SET;
  if (fcntl(descriptor, F_SETLK, &whole_file) == 0) return true;
  if (errno != EAGAIN && errno != EACCES) throw_errno();
  return false;
}

void FileLock::release() {
  if (handle_ >= 0) close(static_cast<int>(std::exchange(handle_, -1)));
}

}  // namespace parlor::platform
