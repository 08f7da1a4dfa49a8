# embed_folder(NAME FOLDER PATTERN) makes NAME.cpp, which defines the function NAME of base/embedded.h with the matching
# files of FOLDER.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed_folder name folder pattern)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/${pattern}")
    add_custom_command(
      OUTPUT ${name}.cpp
      COMMAND "${CMAKE_COMMAND}" -DNAME=${name} "-DFOLDER=${folder}" "-DPATTERN=${pattern}"
              -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      DEPENDS "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" ${files}
      COMMENT "Embedding ${folder}"
      VERBATIM)
  endfunction()
  return()
endif()

file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/${PATTERN}")
set(index 0)
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "const unsigned char file_${index}[] = {${bytes}};\n")
  string(APPEND entries "{\"${name}\", file_${index}},")
  math(EXPR index "${index} + 1")
endforeach()

file(WRITE "${NAME}.cpp" "#include <array>
#include \"base/embedded.h\"
namespace {
${arrays}const std::array<parlor::EmbeddedFile, ${index}> files{{${entries}}};
}
std::span<const parlor::EmbeddedFile> parlor::${NAME}() { return files; }
")
