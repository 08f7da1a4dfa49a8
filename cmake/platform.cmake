# Chooses the folders of src/platform that this system uses, and the flags that it needs.
if(WIN32)
  set(platform_folders libuv windows)
elseif(APPLE)
  set(platform_folders libuv posix macos)
else()
  set(platform_folders libuv posix linux)
endif()

list(TRANSFORM platform_folders REPLACE "(.+)" "src/platform/\\1/*.cpp" OUTPUT_VARIABLE patterns)
file(GLOB platform_sources CONFIGURE_DEPENDS src/platform/*.cpp ${patterns})
if("linux" IN_LIST platform_folders)
  list(FILTER platform_sources EXCLUDE REGEX "/libuv/(datagram_socket|poller)\\.cpp$")
endif()

if(WIN32)
  enable_language(RC)
  configure_file(src/platform/windows/parlor.rc.in parlor.rc @ONLY)
  set(platform_resources "${PROJECT_BINARY_DIR}/parlor.rc")
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOGDI)
  # GCC 12's own semaphore can lose a wake-up on Windows. A std::jthread that is asked to stop would then never end.
  add_compile_definitions(_GLIBCXX_USE_POSIX_SEMAPHORE)
  # Each thread gets this stack, which is the usual one of Linux. Scripts may nest as deeply on both.
  set(platform_libraries crypt32 mswsock winmm ws2_32 -Wl,--stack,8388608)
endif()
