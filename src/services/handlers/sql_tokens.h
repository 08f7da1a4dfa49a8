#pragma once

#include "store/engine.h"

namespace parlor::services::handlers {

struct SqlToken {
  enum class Kind { word, quoted, symbol };
  Kind kind;
  std::string_view text;  // A quoted name or text comes without its quotes.

  /// Compares in any letter case.
  bool is_word(std::string_view word) const;
};

/// Splits a statement into tokens, which point into it. Comments are left out, except those that MySQL would run.
std::vector<SqlToken> tokenize(std::string_view statement, const store::Engine& engine);

}  // namespace parlor::services::handlers
