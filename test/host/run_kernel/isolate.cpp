#include "run_kernel/isolate.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

namespace host {

std::string isolate(const std::function<std::string()>& work, unsigned timeoutSeconds) {
  // A file, unlike a pipe, cannot be held open by a compiler that the child leaves behind.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> answer(std::tmpfile(), std::fclose);
  std::fflush(nullptr);
  const pid_t child = answer ? fork() : -1;
  if (child < 0)
    throw std::system_error(errno, std::generic_category(), "cannot start a child process");
  if (child == 0) {
    alarm(timeoutSeconds);
    std::fputs(work().c_str(), answer.get());
    std::exit(0);
  }

  int status = 0;
  if (waitpid(child, &status, 0) < 0)
    throw std::system_error(errno, std::generic_category(), "cannot wait for a child process");
  if (WIFSIGNALED(status))
    return WTERMSIG(status) == SIGALRM ? "timeout"
                                       : "crash signal " + std::to_string(WTERMSIG(status));

  // Some drivers give up by calling exit(0), which leaves no answer.
  std::array<char, 4096> text{};
  if (WEXITSTATUS(status) != 0 || std::fseek(answer.get(), 0, SEEK_SET) != 0 ||
      !std::fgets(text.data(), text.size(), answer.get()))
    return "crash exit " + std::to_string(WEXITSTATUS(status));
  return text.data();
}

} // namespace host
