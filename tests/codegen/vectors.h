#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "parlor/game.h"

namespace parlor::test {

inline const std::filesystem::path vectors = "tests/vectors";

/// The generated file must be the same as its copy in tests/vectors, which the clients' tests compile.
inline void expect_vector(const File& file) {
  if ((std::ostringstream() << std::ifstream(vectors / file.name).rdbuf()).str() == file.text) return;
  std::ofstream(testing::TempDir() + file.name) << file.text;
  ADD_FAILURE() << vectors / file.name << " is not what is generated; see " << testing::TempDir() << file.name;
}

}  // namespace parlor::test
