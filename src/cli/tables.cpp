#include "cli/tables.h"

#include <boost/algorithm/string/predicate.hpp>
#include <fstream>
#include <iostream>

#include "base/spelling.h"
#include "base/typed_file.h"
#include "host/settings.h"

namespace parlor::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_table_mebibytes = 1;

/// This ignores letter case, since the folder may come from Windows.
std::optional<fs::path> find_in(const fs::path& folder, const std::string& name) {
  std::optional<fs::path> found;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!boost::iequals(entry.path().filename().string(), name)) continue;
    if (found)
      throw host::SetupError(found->string() + " and " + entry.path().string() + " differ only in letter case");
    found = entry.path();
  }
  return found;
}

/// Looks for a file with a similar name, such as items.xlsx, or items.csv.txt, which Notepad makes.
std::string advice_for_missing(const fs::path& folder, const fs::path& name) {
  std::vector<std::string> present;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path other = entry.path().filename();
    if (boost::iequals(other.stem().string(), name.stem().string()))
      return "save " + other.string() + " as text under that name";
    present.push_back(other.string());
  }
  const std::optional<std::string> similar = nearest_name(name.string(), present);
  return similar ? "is it " + *similar + "? If so, rename that" : "`parlor tables` writes a whole set";
}

std::string read_file(const fs::path& folder, const std::string& name, const std::string& encoding) {
  const std::optional<fs::path> path = find_in(folder, name);
  if (!path) throw host::SetupError((folder / name).string() + " is missing; " + advice_for_missing(folder, name));
  try {
    return read_typed_file(*path, max_table_mebibytes, encoding);
  } catch (const WrongEncoding& error) {
    throw host::SetupError(error.what() + std::string(", or name its own in the setting tables.encoding, such as GBK"));
  } catch (const BadValue& error) {
    throw host::SetupError(error.what());
  }
}

}  // namespace

void write_tables(const match::Catalog& games, const fs::path& folder) {
  for (const auto& [game, rules] : games) {
    if (rules->files().empty()) continue;
    const fs::path subfolder = folder / game;
    std::error_code error;
    if (!fs::create_directories(subfolder, error)) {
      throw host::SetupError(error ? "cannot make " + subfolder.string() + ": " + error.message()
                                   : subfolder.string() + " exists; name a new folder");
    }
    for (const File& file : rules->files()) {
      if (!(std::ofstream(subfolder / file.name, std::ios::binary) << file.text << std::flush))
        throw host::SetupError("cannot write " + (subfolder / file.name).string());
    }
    std::cout << "Wrote " << rules->files().size() << " files to " << subfolder.string() << ".\n";
  }
}

match::Catalog with_tables(match::Catalog games, const fs::path& folder, const std::string& encoding) {
  std::string expected;
  bool found_any = false;
  for (auto& [game, rules] : games) {
    if (rules->files().empty()) continue;
    expected += " " + game;
    const std::optional<fs::path> subfolder = find_in(folder, game);
    if (!subfolder || !fs::is_directory(*subfolder)) continue;
    found_any = true;
    Files files = rules->files();
    for (File& file : files) file.text = read_file(*subfolder, file.name, encoding);
    try {
      rules = rules->with_files(std::move(files));
    } catch (const BadValue& error) {
      throw host::SetupError((*subfolder / error.what()).string());
    }
  }
  if (!found_any)
    throw host::SetupError("--tables: " + folder.string() + " has no subfolder named after a game:" + expected);
  return games;
}

}  // namespace parlor::cli
