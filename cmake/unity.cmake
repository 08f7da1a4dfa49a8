# Compiles a target's sources in one translation unit for each folder such as src/room or tests/server, with its
# subfolders. That takes a fraction of the time, since most of a file's cost is in its headers. So two files in one
# namespace cannot both have a private name.
function(parlor_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes an included source for a header, and warns of its private types.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
    cmake_path(GET path PARENT_PATH folder)
    string(REPLACE "/" ";" names "${folder}")
    list(SUBLIST names 0 2 names)
    string(MAKE_C_IDENTIFIER "${names}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
