# Compiles each folder of a target's sources as one translation unit, which takes a fraction of the time, since most of
# a file's cost is in its headers. So two files in one namespace cannot both have a private name.
#
# parlor_compile_by_folder(TARGET [DEPTH n]) puts each folder that is deeper than n levels with the one above it.
function(parlor_compile_by_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" DEPTH "")
  if(NOT arg_DEPTH)
    set(arg_DEPTH 2)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes an included source for a header, and warns of its private types.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
    cmake_path(GET path PARENT_PATH folder)
    string(REPLACE "/" ";" names "${folder}")
    list(SUBLIST names 0 ${arg_DEPTH} names)
    string(MAKE_C_IDENTIFIER "${names}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
