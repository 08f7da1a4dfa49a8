#include "script/handler_plan.h"

#include <algorithm>

namespace parlor::script {

/// Neither language keeps a line for a string, so this looks for the statement's first line in the source text.
std::optional<std::string> place_of_statement(std::string_view statement, const Files& files) {
  const std::string_view first_line = statement.substr(0, statement.find('\n'));
  for (const std::string_view wanted : {statement, first_line}) {
    for (const File& file : files) {
      const std::size_t start = wanted.empty() ? std::string::npos : file.text.find(wanted);
      if (start == std::string::npos) continue;
      return file.name + ":" + std::to_string(1 + std::ranges::count(file.text.substr(0, start), '\n'));
    }
  }
  return std::nullopt;
}

std::vector<std::string> texts_for_arguments(const std::vector<std::string>& players) {
  std::vector<std::string> texts{"", "a", "Two words", "你好"};
  texts.insert(texts.end(), players.begin(), players.end());
  return texts;
}

}  // namespace parlor::script
