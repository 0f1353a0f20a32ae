#pragma once

#include "programs/recipe.h"

#include <mutex>

namespace clmend {

/// A program's recipe, built again under other macros; once for each set of them.
class Rebuilds {
public:
  /// Whether `user` may have these definitions: they were granted to anyone before, or it has
  /// brought in fewer than `limit` sets.
  bool grant(const std::string& definitions, const std::string& user, size_t limit);

  /// Builds for the devices of `code`, the program that the host built. Throws Error with the
  /// driver's log.
  cl_program programFor(const std::string& definitions, const Recipe& recipe, cl_program code);

private:
  /// Each has its own lock, so that a build holds up only those who need it.
  struct Entry {
    std::mutex mutex;
    Owned<cl_program> program;
  };

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::map<std::string, size_t> grants_;
};

} // namespace clmend
