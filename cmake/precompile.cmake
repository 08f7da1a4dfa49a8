# Precompiles the libraries' headers that most units include. The project's own stay out, since a change to one of them
# would then compile every unit again. GCC gains too little from it, so this is only for Clang.
option(PARLOR_PRECOMPILE "Precompile the headers of libraries" OFF)

set(parlor_common_headers
  <algorithm> <array> <atomic> <charconv> <chrono> <cmath> <condition_variable> <deque> <filesystem> <fstream>
  <functional> <future> <iostream> <list> <map> <memory> <mutex> <optional> <ranges> <set> <span> <sstream> <string>
  <thread> <unordered_map> <variant> <vector>
  <boost/container/flat_map.hpp> <boost/describe.hpp> <boost/mp11/algorithm.hpp>
  <boost/unordered/unordered_flat_map.hpp> <fmt/format.h>)

# parlor_precompile(TARGET [HEADERS header...] [ALSO_FOR target...]) adds HEADERS to the common ones.
function(parlor_precompile target)
  if(NOT PARLOR_PRECOMPILE OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;ALSO_FOR")
  target_precompile_headers(${target} PRIVATE ${parlor_common_headers} ${arg_HEADERS})
  # With a time in it, the result would differ in each build, and ccache would never find the units that use it.
  target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
  foreach(other ${arg_ALSO_FOR})
    target_precompile_headers(${other} REUSE_FROM ${target})
  endforeach()
endfunction()
