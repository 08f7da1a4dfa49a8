#include "script/sandbox/program.h"

#include <clocale>
#include <map>

#include "script/sandbox/mistake.h"

namespace parlor::script {

struct Program::Source {
  Files files;
  std::vector<std::string> first_files;
};

Program::Program(Files files, std::vector<std::string> first_files)
    : source_(std::make_shared<Source>(Source{std::move(files), std::move(first_files)})) {
  // Lua orders strings, changes their case and reads numbers by the locale.
  if (std::string_view(std::setlocale(LC_ALL, nullptr)) != "C") {  // NOLINT(concurrency-mt-unsafe): it only reads
    throw ScriptError("Lua games need the \"C\" locale, and this program has set another");
  }
}

const std::shared_ptr<Sandbox>& Program::sandbox() const {
  thread_local std::map<std::weak_ptr<const Source>, std::shared_ptr<Sandbox>, std::owner_less<>> sandboxes;
  if (const auto found = sandboxes.find(source_); found != sandboxes.end()) return found->second;
  std::erase_if(sandboxes, [](const auto& entry) { return entry.first.expired(); });
  return sandboxes.emplace(source_, std::make_shared<Sandbox>(source_->files, source_->first_files)).first->second;
}

bool Program::is_of_format_5() const { return source_->files.front().is_of_format_5; }

void Program::inspect(const Job& job) const {
  const std::string& main_file = source_->first_files.back();
  std::optional<Mistake> mistake;
  Capabilities nothing;
  run(main_file, Budget::rule, nothing, [&](lua_State* lua) {
    try {
      job(lua);
    } catch (const Mistake& found) {
      mistake = found;
    } catch (const BadValue& error) {
      mistake.emplace("", error.what());
    }
  });
  if (mistake) throw ScriptError(place_of(mistake->path, source_->files, main_file) + ": " + mistake->what());
}

void Program::call(const char* name, Budget budget, Capabilities& capabilities, const Job& job) const {
  run(name, budget, capabilities, [name, &job](lua_State* lua) {
    lua_getfield(lua, 1, name);
    job(lua);
  });
}

}  // namespace parlor::script
