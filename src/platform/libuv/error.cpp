#include "platform/libuv/error.h"

namespace parlor::platform {
namespace {

class LibuvCategory final : public std::error_category {
 public:
  const char* name() const noexcept override { return "libuv"; }
  std::string message(int status) const override { return uv_strerror(status); }

  std::error_condition default_error_condition(int status) const noexcept override {
    switch (status) {
      case UV_EACCES: return std::errc::permission_denied;
      case UV_EADDRINUSE: return std::errc::address_in_use;
      case UV_EADDRNOTAVAIL: return std::errc::address_not_available;
      case UV_EAGAIN: return std::errc::operation_would_block;
      case UV_EMFILE: return std::errc::too_many_files_open;
      case UV_EMSGSIZE: return std::errc::message_size;
      case UV_ENOBUFS: return std::errc::no_buffer_space;
      case UV_ENOENT: return std::errc::no_such_file_or_directory;
      case UV_EPERM: return std::errc::operation_not_permitted;
      case UV_EROFS: return std::errc::read_only_file_system;
      default: return {status, *this};
    }
  }
};

}  // namespace

std::error_code libuv_error(int status) {
  static const LibuvCategory category;
  return {status, category};
}

}  // namespace parlor::platform
