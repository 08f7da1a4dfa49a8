#include "script/csharp/hosting/runtime.h"

#include <fmt/format.h>

#include <atomic>
#include <mutex>

#include "base/failure.h"
#include "base/log.h"
#include "base/rerun.h"
#include "base/secrets.h"
#include "base/text.h"
#include "parlor/context.h"
#include "platform/programs.h"
#include "script/csharp/hosting/installation.h"
#include "script/csharp/hosting/own_assemblies.h"

namespace parlor::script::csharp {
namespace {

enum class CallOutcome : std::int32_t { done, failed, bad_value, refused };

/// dotnet/Host/NativeCall.cs has the same layout.
struct SharedCall {
  Operation operation;
  std::int32_t is_rerun;
  std::intptr_t target;
  /// These are the operation's arguments at first, and after a request its answer.
  const char* input;
  std::size_t input_size;
  /// It returns 0 if it has failed, and the answer is then the message.
  std::int32_t (*ask)(SharedCall*, Request, const char* arguments, std::int32_t size, std::int32_t count) noexcept;
};

using EntryPoint = CallOutcome (*)(SharedCall*);
std::atomic<EntryPoint> entry_point = nullptr;

struct PendingCall : SharedCall {
  const Answerer& answerer;
  std::string answer{};
  Data result{};
  std::exception_ptr fault{};

  void take(Request request, std::string_view arguments, std::size_t count) {
    Writer out(answer);
    if (request == Request::result) {
      result = Data(Node(arguments));
    } else if (request == Request::log) {
      if (!is_rerun) log::info("{}", quote(without_secrets(Node(arguments).text())));
    } else if (answerer) {
      answerer(request, Cursor(arguments, count), out);
    } else {
      throw std::logic_error("this method cannot use the room");
    }
  }
};

/// No exception may pass through the frames of .NET.
std::int32_t answer_request(SharedCall* shared, Request request, const char* arguments, std::int32_t size,
                            std::int32_t count) noexcept {
  auto& call = static_cast<PendingCall&>(*shared);
  call.answer.clear();
  const std::optional<std::string> failure = failure_of([&] {
    try {
      call.take(request, {arguments, static_cast<std::size_t>(size)}, count);
    } catch (const std::logic_error&) {
      throw;
    } catch (const BadValue&) {
      throw;
    } catch (...) {
      if (!call.fault) call.fault = std::current_exception();
      throw;
    }
  });
  if (failure) {
    call.answer.clear();
    Writer(call.answer).text(*failure);
  }
  call.input = call.answer.data();
  call.input_size = call.answer.size();
  return failure ? 0 : 1;
}

/// This follows .NET's hostfxr.h and coreclr_delegates.h, which only its SDK has.
class Hostfxr {
 public:
  Hostfxr(const DotnetRuntime& dotnet, const std::filesystem::path& settings) : library_(dotnet.hostfxr) {
    struct Parameters {
      std::size_t size;
      Text host_path;
      Text dotnet_root;
    };
    const Parameters parameters{sizeof(Parameters), nullptr, dotnet.root.c_str()};
    const auto initialize = exported<int(Text, const Parameters*, void**)>("hostfxr_initialize_for_runtime_config");
    expect_success(initialize(settings.c_str(), &parameters, &context_));
  }

  void load_assembly(const std::filesystem::path& assembly) const {
    constexpr int hdt_load_assembly = 7;
    expect_success(runtime_delegate<int(Text, void*, void*)>(hdt_load_assembly)(assembly.c_str(), nullptr, nullptr));
  }

  /// The names are paths only because those have the system's own characters.
  void* method(const std::filesystem::path& type, const std::filesystem::path& name) const {
    constexpr int hdt_get_function_pointer = 6;
    constexpr std::intptr_t unmanaged_callers_only = -1;
    const auto get = runtime_delegate<int(Text, Text, std::intptr_t, void*, void*, void**)>(hdt_get_function_pointer);
    void* found = nullptr;
    expect_success(get(type.c_str(), name.c_str(), unmanaged_callers_only, nullptr, nullptr, &found));
    return found;
  }

 private:
  using Text = const std::filesystem::path::value_type*;

  template <class Function>
  Function* exported(const char* name) const {
    return reinterpret_cast<Function*>(platform::library_function(library_, name));
  }

  template <class Function>
  Function* runtime_delegate(int kind) const {
    void* found = nullptr;
    expect_success(exported<int(void*, int, void**)>("hostfxr_get_runtime_delegate")(context_, kind, &found));
    return reinterpret_cast<Function*>(found);
  }

  void expect_success(int status) const {
    if (status >= 0) return;
    throw BadValue(fmt::format(".NET does not start: {} gives the error {:#x}", library_.string(),
                               static_cast<std::uint32_t>(status)));
  }

  std::filesystem::path library_;
  void* context_ = nullptr;
};

}  // namespace

void start_runtime(const std::filesystem::path& host_folder) {
  static std::mutex starting;
  const std::scoped_lock lock(starting);
  if (has_runtime_started()) return;
  const std::filesystem::path folder = std::filesystem::absolute(host_folder).lexically_normal();
  const Hostfxr hostfxr(find_runtime(), folder / host_settings);
  hostfxr.load_assembly(folder / host_assembly);
  entry_point = reinterpret_cast<EntryPoint>(hostfxr.method("Parlor.Host.EntryPoint, Parlor", "Run"));
}

bool has_runtime_started() { return entry_point != nullptr; }

Handle::~Handle() {
  if (value_ != 0) failure_of([&] { call(Operation::release, {}); });
}

Data Handle::call_encoded(Operation operation, const Answerer& answerer, const std::string& arguments) const {
  PendingCall call{
      {operation, Rerun::is_under_way() ? 1 : 0, value_, arguments.data(), arguments.size(), answer_request}, answerer};
  const CallOutcome outcome = entry_point.load()(&call);
  if (call.fault) std::rethrow_exception(call.fault);
  if (outcome == CallOutcome::done) return std::move(call.result);
  if (outcome == CallOutcome::refused) {
    const auto refusal = decode<Refusal>(call.result.node());
    throw Refused(refusal.code, refusal.message);
  }
  const std::string message(call.result.node().text());
  if (outcome == CallOutcome::bad_value) throw BadValue(message);
  throw std::runtime_error(message);
}

}  // namespace parlor::script::csharp
