#include "cli/generate_code.h"

#include <algorithm>
#include <fstream>
#include <iostream>

#include "base/text.h"
#include "cli/codegen/codegen.h"
#include "host/settings.h"

namespace parlor::cli {

void generate_code(const match::Catalog& games, const CodegenFlags& flags) {
  for (const std::string& wanted : flags.games) {
    if (games.contains(wanted)) continue;
    std::string known;
    for (const auto& [name, rules] : games) known += " " + name;
    throw host::SetupError("no game is named " + quote(wanted) + "; there are:" + known);
  }

  const auto generate = flags.language == "csharp" ? codegen::csharp : codegen::typescript;
  Files files;
  for (const auto& [name, rules] : games) {
    if (!flags.games.empty() && std::ranges::count(flags.games, name) == 0) continue;
    try {
      files.push_back(generate(name, rules->schema()));
    } catch (const BadValue& error) {
      throw host::SetupError("in the game " + name + ", " + error.what());
    }
  }

  std::error_code reported_below;
  std::filesystem::create_directories(flags.out, reported_below);
  for (const File& file : files) {
    const std::filesystem::path path = flags.out / file.name;
    if (!(std::ofstream(path) << file.text << std::flush)) throw host::SetupError("cannot write " + path.string());
    std::cout << "Wrote " << path.string() << '\n';
  }
}

}  // namespace parlor::cli
