#include "support/subprocess.h"

#include "support/error.h"
#include "support/files.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace clmend {
namespace {

std::vector<char*> pointersTo(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& string : strings)
    pointers.push_back(const_cast<char*>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environmentWith(const std::vector<std::string>& overrides) {
  std::vector<std::string> entries = overrides;
  for (char** entry = environ; entry && *entry; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    if (std::ranges::none_of(overrides, [&](const auto& other) { return other.starts_with(name); }))
      entries.emplace_back(*entry);
  }
  return entries;
}

/// The wait status. It is 0 where the host ignores SIGCHLD or reaped the child itself.
std::optional<int> waitFor(pid_t child, std::chrono::seconds timeLimit) {
  const auto deadline = std::chrono::steady_clock::now() + timeLimit;
  const Descriptor handle = exitNotice(child);
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      return std::nullopt;
    }
    pollfd exit{handle.get(), POLLIN, 0};
    poll(&exit, 1, handle.get() < 0 ? 1 : 100);
  }
  return status;
}

} // namespace

Descriptor memoryFile() {
  const Descriptor file(memfd_create("clmend", MFD_CLOEXEC));
  // A host that closed its standard streams would otherwise get one of their numbers back.
  const int moved = fcntl(file.get(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (moved < 0)
    throw Error("cannot create a file in memory: " + std::generic_category().message(errno));
  return Descriptor(moved);
}

std::string contentsOf(const Descriptor& file) {
  lseek(file.get(), 0, SEEK_SET);
  return readAll(file.get(), "a child's output");
}

Descriptor exitNotice(pid_t child) {
  return Descriptor(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
}

std::string Subprocess::run() const {
  const std::array<Descriptor, 3> streams{memoryFile(), memoryFile(), memoryFile()};
  writeAll(streams[STDIN_FILENO].get(), input, "a child's input");
  lseek(streams[STDIN_FILENO].get(), 0, SEEK_SET);

  const std::vector<std::string> variables = environmentWith(environment);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, streams[stream].get(), stream);
  pid_t child = 0;
  const int error = posix_spawn(&child, command[0].c_str(), &actions, nullptr,
                                pointersTo(command).data(), pointersTo(variables).data());
  posix_spawn_file_actions_destroy(&actions);

  const std::string name = "'" + command[0] + "'";
  if (error != 0)
    throw Error("cannot start " + name + ": " + std::generic_category().message(error));
  const std::optional<int> status = waitFor(child, timeLimit);
  if (!status)
    throw Error(name + " timed out after " + std::to_string(timeLimit.count()) + " seconds");
  if (WIFSIGNALED(*status))
    throw Error(name + " was killed by signal " + std::to_string(WTERMSIG(*status)));
  if (*status != 0)
    throw Error(name + " exited with status " + std::to_string(WEXITSTATUS(*status)) + ": " +
                contentsOf(streams[STDERR_FILENO]));
  std::string output = contentsOf(streams[STDOUT_FILENO]);
  if (output.empty()) // All that shows of a failure where the status is lost.
    throw Error(name + " ended without an answer: " + contentsOf(streams[STDERR_FILENO]));
  return output;
}

} // namespace clmend
