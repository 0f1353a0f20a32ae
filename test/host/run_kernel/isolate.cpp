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

std::vector<std::string> isolate(const std::function<std::string(std::size_t)>& work,
                                 std::size_t first, std::size_t end, unsigned timeoutSeconds) {
  // A file, unlike a pipe, cannot be held open by a compiler that the child leaves behind.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> answer(std::tmpfile(), std::fclose);
  std::fflush(nullptr);
  const pid_t child = answer ? fork() : -1;
  if (child < 0)
    throw std::system_error(errno, std::generic_category(), "cannot start a child process");
  if (child == 0) {
    for (std::size_t index = first; index < end; ++index) {
      alarm(timeoutSeconds);
      const std::string line = work(index);
      std::fprintf(answer.get(), "%.4000s\n", line.substr(0, line.find('\n')).c_str());
      std::fflush(answer.get());
    }
    std::exit(0);
  }

  int status = 0;
  if (waitpid(child, &status, 0) < 0)
    throw std::system_error(errno, std::generic_category(), "cannot wait for a child process");

  std::vector<std::string> lines;
  std::array<char, 4096> text{};
  if (std::fseek(answer.get(), 0, SEEK_SET) == 0)
    while (std::fgets(text.data(), text.size(), answer.get()))
      lines.emplace_back(text.data()).pop_back();
  // Some drivers give up by calling exit(0), which leaves an answer out.
  if (status == 0 && lines.size() == end - first)
    return lines;
  if (lines.size() == end - first)
    lines.pop_back();
  lines.push_back(!WIFSIGNALED(status) ? "crash exit " + std::to_string(WEXITSTATUS(status))
                  : WTERMSIG(status) == SIGALRM
                      ? "timeout"
                      : "crash signal " + std::to_string(WTERMSIG(status)));
  return lines;
}

} // namespace host
