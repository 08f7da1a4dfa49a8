#include "bench/support/server.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "base/json.h"

namespace parlor::bench {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

void pin(pid_t thread, int core) {
  cpu_set_t cores{};
  CPU_SET(core, &cores);
  checked(sched_setaffinity(thread, sizeof cores, &cores), "sched_setaffinity");
}

std::uint16_t tcp_port_in(const fs::path& ready_file) {
  std::string json;
  std::getline(std::ifstream(ready_file), json);
  return static_cast<std::uint16_t>(from_json(json).node().find("ports")->find("tcp")->integer());
}

}  // namespace

Server::Server(Arguments flags, std::string program) : program_(std::move(program)), flags_(std::move(flags)) {
  start();
}

void Server::start() {
  const fs::path ready_file = folder_.path() / "ready.json";
  fs::remove(ready_file);
  spawn(ready_file);
  const Clock::time_point deadline = Clock::now() + 30s;
  while (!fs::exists(ready_file)) {
    if (waitpid(process_, nullptr, WNOHANG) == process_) {
      process_ = 0;
      throw std::runtime_error(program_ + " ended before it was ready");
    }
    if (Clock::now() > deadline) {
      kill();
      throw std::runtime_error(program_ + " was not ready in time");
    }
    std::this_thread::sleep_for(1ms);
  }
  port_ = tcp_port_in(ready_file);
}

void Server::spawn(const fs::path& ready_file) {
  Arguments command{program_, "serve", "--any-ports", "--data", folder_.path(), "--ready-file", ready_file};
  command.insert(command.end(), {"--unthrottled", "127.0.0.1", "--set", "session.timeout_ms=600000"});
  command.insert(command.end(), {"--set", "room.seat_hold_ms=600000"});
  command.insert(command.end(), flags_.begin(), flags_.end());
  std::vector<char*> argv;
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);

  process_ = checked(fork(), "fork");
  if (process_ != 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  execv(argv[0], argv.data());
  _exit(1);
}

void Server::kill() {
  if (process_ == 0) return;
  ::kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  process_ = 0;
}

void Server::keep_to_one_core() const {
  for (const auto& thread : fs::directory_iterator(fs::path("/proc") / std::to_string(process_) / "task"))
    pin(std::stoi(thread.path().filename()), 0);
  pin(0, 1);
}

double Server::cpu_seconds() const {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(process_, &clock) != 0) throw std::runtime_error("the server has ended");
  checked(clock_gettime(clock, &used), "clock_gettime");
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

double Server::resident_mib() const {
  double all_pages = 0;
  double resident_pages = 0;
  std::ifstream(fs::path("/proc") / std::to_string(process_) / "statm") >> all_pages >> resident_pages;
  return resident_pages * getpagesize() / (1 << 20);
}

}  // namespace parlor::bench
