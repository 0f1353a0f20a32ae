#pragma once

#include <span>
#include <string_view>

namespace clmend {

/// What the runtime does about a launch or a call that the driver would fail. Some programs count
/// on such an error, so each cure has a name for --disable.
struct Cure {
  std::string_view name;
  /// What the host does, and what the runtime makes of it.
  std::string_view cause;
  std::string_view remedy;
};

std::span<const Cure> knownCures();
/// Null for any other name.
const Cure* findCure(std::string_view name);

/// Whether the settings leave the cure on.
bool applies(std::string_view cure);

namespace cure {
inline constexpr std::string_view fitLargeGroups = "fit-large-groups";
inline constexpr std::string_view splitUnevenGroups = "split-uneven-groups";
inline constexpr std::string_view moveConstantArguments = "move-constant-arguments";
inline constexpr std::string_view moveLocalMemory = "move-local-memory";
inline constexpr std::string_view offsetSubBuffers = "offset-sub-buffers";
inline constexpr std::string_view supplyPrintf = "supply-printf";
inline constexpr std::string_view resizeArguments = "resize-arguments";
inline constexpr std::string_view fillEmptyLocals = "fill-empty-locals";
inline constexpr std::string_view supplyNewerCalls = "supply-newer-calls";
inline constexpr std::string_view orderQueues = "order-queues";
inline constexpr std::string_view explainErrors = "explain-errors";
} // namespace cure

} // namespace clmend
