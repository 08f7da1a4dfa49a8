// Folders that are built into the program. cmake/embed_folder.cmake writes these functions.
#pragma once

#include <span>
#include <string_view>

#include "parlor/game.h"

namespace parlor {

struct EmbeddedFile {
  std::string_view name;
  std::span<const unsigned char> bytes;
};

std::span<const EmbeddedFile> web_files();
std::span<const EmbeddedFile> arpg_tables();
std::span<const EmbeddedFile> lua_starter();
std::span<const EmbeddedFile> cpp_starter();
std::span<const EmbeddedFile> csharp_starter();
/// These are the sources of the server's C#: the Unity package's core, and the folder dotnet.
std::span<const EmbeddedFile> csharp_core();
std::span<const EmbeddedFile> csharp_host();

inline Files as_files(std::span<const EmbeddedFile> folder) {
  Files files;
  for (const auto& [name, bytes] : folder) files.push_back({std::string(name), {bytes.begin(), bytes.end()}});
  return files;
}

}  // namespace parlor
