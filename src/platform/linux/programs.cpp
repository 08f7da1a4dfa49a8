#include "platform/programs.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sstream>

#include "platform/linux/descriptor.h"
#include "platform/process.h"

namespace parlor::platform {
namespace {

std::vector<char*> as_pointers(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

bool run_program(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                 const std::vector<std::string>& variables, const std::filesystem::path& output) {
  std::vector<std::string> words{program.string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<std::string> environment = variables;
  for (char** entry = environ; *entry; ++entry) environment.emplace_back(*entry);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, as_pointers(words).data(),
                                as_pointers(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), program.string());

  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw_errno();
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

void* library_function(const std::filesystem::path& library, const char* name) {
  void* loaded = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* function = loaded ? dlsym(loaded, name) : nullptr;
  if (!function) throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe): each thread has its own error.
  return function;
}

std::string program_file(const std::string& name) { return name; }

std::string library_file(const std::string& name) { return "lib" + name + ".so"; }

std::vector<std::filesystem::path> program_folders() {
  std::vector<std::filesystem::path> folders;
  std::istringstream path(environment_variable("PATH"));
  for (std::string folder; std::getline(path, folder, ':');) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

std::vector<std::filesystem::path> usual_dotnet_folders() {
  std::vector<std::filesystem::path> folders{"/usr/share/dotnet", "/usr/lib/dotnet", "/usr/lib64/dotnet"};
  if (const std::filesystem::path home = environment_variable("HOME"); home.is_absolute())
    folders.push_back(home / ".dotnet");
  return folders;
}

std::filesystem::path cache_folder() {
  if (std::filesystem::path chosen = environment_variable("XDG_CACHE_HOME"); chosen.is_absolute()) return chosen;
  const std::filesystem::path home = environment_variable("HOME");
  return home.is_absolute() ? home / ".cache" : std::filesystem::path();
}

}  // namespace parlor::platform
