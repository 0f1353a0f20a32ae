#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace clmend {

/// Owns a file descriptor.
class Descriptor {
public:
  explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  int get() const { return descriptor_; }
  void close();

private:
  int descriptor_;
};

/// These throw Error, naming `what` or the path.
std::string readAll(int descriptor, const std::string& what);
void writeAll(int descriptor, std::string_view bytes, const std::string& what);
std::string readFile(const std::filesystem::path& path);

/// Replaces the file in one step, so that a failure leaves the old contents. An existing file keeps
/// its permissions, and a symbolic link keeps pointing at it.
void writeFile(const std::filesystem::path& path, std::string_view bytes, int newMode = 0666);

/// The contents of a regular file that can be read.
std::optional<std::string> tryReadFile(const std::filesystem::path& path);

/// The variable's value, or "" if it is not set.
std::string environmentVariable(const char* name);

/// The file that a shell would run for `program`.
std::optional<std::filesystem::path> findProgram(const std::string& program);

} // namespace clmend
