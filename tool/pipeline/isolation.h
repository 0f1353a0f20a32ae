#pragma once

#include "pipeline/translation.h"

#include <functional>
#include <span>

// Each translation runs in a process of its own. A crash of Clang, or a source that takes too much
// time or memory, then costs only that answer, which says so.
namespace clmend {

/// Runs up to `workers` at once, or one for each core if that is 0. `onProgress` is told how many
/// have ended.
std::vector<Translation> translateAll(std::span<const Request> requests, size_t workers = 0,
                                      const std::function<void(size_t)>& onProgress = {});

/// Throws Error for a bad request.
Translation translateIsolated(const Request& request);

} // namespace clmend
