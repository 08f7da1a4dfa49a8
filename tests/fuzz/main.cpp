//   fuzzer --target=NAME [--trace] FILE_OR_FOLDER...
//
// A build with libFuzzer also takes libFuzzer's flags. Any other build runs each input once.
#include <filesystem>
#include <fstream>
#include <map>

#include "base/log.h"
#include "fuzz/machine.h"
#include "fuzz/mutation.h"
#include "fuzz/targets.h"

namespace parlor::fuzz {
namespace {

void (*target)(const Script&) = nullptr;

void take_flags(std::span<char*> arguments) {
  const std::map<std::string_view, void (*)(const Script&)> targets{
      {"native", fuzz_native},   {"gomoku", fuzz_gomoku}, {"landlord", fuzz_landlord}, {"jungle", fuzz_jungle},
      {"arpg", fuzz_arpg},       {"unet", fuzz_unet},     {"patches", fuzz_patches},   {"stored", fuzz_stored},
      {"calls", fuzz_calls},     {"text", fuzz_text},     {"compact", fuzz_compact},   {"datagrams", fuzz_datagrams},
      {"channel", fuzz_channel},
  };
  for (std::string_view value : arguments) {
    const std::string_view flag = take_until(value, "=");
    if (flag == "--target" && targets.contains(value)) target = targets.at(value);
    if (flag == "--trace") static const log::Output output(log::Level::trace);
  }
  require(target != nullptr, "--target=NAME takes the name of a folder in tests/fuzz/corpus");
}

}  // namespace
}  // namespace parlor::fuzz

#ifdef PARLOR_LIBFUZZER

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  parlor::fuzz::take_flags({*argv, *argv + *argc});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  parlor::fuzz::target(parlor::fuzz::Script({bytes, size}));
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room, unsigned seed) {
  if (seed % 2 == 0) return LLVMFuzzerMutate(bytes, size, room);
  std::string script(bytes, size);
  parlor::fuzz::mutate(script, seed);
  return script.copy(bytes, room);
}

#else

int main(int argc, char** argv) {
  using namespace parlor::fuzz;
  take_flags({argv, argv + argc});
  std::vector<std::filesystem::path> inputs;
  for (const std::string_view path : std::span(argv + 1, argv + argc)) {
    if (std::filesystem::is_directory(path)) {
      std::ranges::copy(std::filesystem::directory_iterator(path), std::back_inserter(inputs));
    } else if (!path.starts_with("--")) {
      inputs.emplace_back(path);
    }
  }
  require(!inputs.empty(), "there is no input");
  for (const std::filesystem::path& path : inputs) {
    fmt::print(stderr, "{}\n", path.string());
    std::ifstream file(path, std::ios::binary);
    require(file.is_open(), "it cannot be read");
    const std::string input(std::istreambuf_iterator<char>(file), {});
    target(Script(input));
  }
}

#endif
