#pragma once

namespace clmend {

/// The watcher cannot be called from the program, but it sees each library that is looked for. So
/// the runtime looks for this one once it has the host's calls.
inline constexpr const char* attachmentSign = "/dev/null/clmend-is-attached";

} // namespace clmend
