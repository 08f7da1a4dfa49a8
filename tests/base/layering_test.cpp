#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>

namespace parlor::test {
namespace {

namespace fs = std::filesystem;

/// A folder includes only itself and the folders of later rows.
const std::vector<std::vector<std::string>> rows{
    {"cli"},
    {"host"},
    {"frontends"},
    {"session"},
    {"lobby", "account", "author"},
    {"room", "script", "testkit"},
    {"journal"},
    {"replication"},
    {"match"},
    {"cluster"},
    {"store"},
    {"net"},
    {"platform"},
    {"protocol"},
    {"base"},
    {"games"},
    {"parlor"},
};

/// The one game that each dialect may see.
const std::map<std::string, std::string> game_of{
    {"frontends/dialects/arpg", "games/arpg"},     {"frontends/dialects/gomoku", "games/gomoku"},
    {"frontends/dialects/jungle", "games/jungle"}, {"frontends/dialects/landlord", "games/doudizhu"},
    {"frontends/dialects/unet", "games/relay"},
};

/// "room" for room/table.h, but "games/gomoku" for games/gomoku/board.h.
std::string folder_of(const fs::path& header) { return header.parent_path().string(); }
std::string top_of(const std::string& folder) { return folder.substr(0, folder.find('/')); }

std::size_t row_of(const std::string& folder) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (std::ranges::count(rows[row], top_of(folder)) > 0) return row;
  }
  throw std::out_of_range(folder + " is in no row");
}

bool may_include(const std::string& from, const std::string& to) {
  if (from == to) return true;
  if (top_of(to) == "games")
    return from == "host" || from == "cli" || (game_of.contains(from) && game_of.at(from) == to);
  if (from == "cli" && top_of(to) == "cli") return true;
  return row_of(from) < row_of(to);
}

TEST(Layering, AFolderIncludesOnlyFromBelow) {
  const fs::path root = fs::current_path();
  int includes = 0;
  for (const auto& [tree, include_root] : {std::pair{"src", "src"}, {"games", ""}, {"include", "include"}}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / tree)) {
      if (!entry.is_regular_file()) continue;
      const std::string from = folder_of(fs::relative(entry.path(), root / include_root));
      std::ifstream file(entry.path());
      for (std::string line; std::getline(file, line);) {
        if (line.starts_with("#include <boost/asio") || line.starts_with("#include <boost/beast")) {
          EXPECT_TRUE(from == "net" && entry.path().extension() == ".cpp") << entry.path() << " has " << line;
        }
        if (!line.starts_with("#include \"")) continue;
        EXPECT_TRUE(may_include(from, folder_of(line.substr(line.find('"') + 1)))) << entry.path() << " has " << line;
        ++includes;
      }
    }
  }
  EXPECT_GT(includes, 100);
}

}  // namespace
}  // namespace parlor::test
