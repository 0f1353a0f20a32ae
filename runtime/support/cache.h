#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace clmend {

/// A folder of checksummed entries, private to the user and safe to share between processes. It
/// never fails: an entry that is damaged is a miss, and one that cannot be written is dropped.
class Cache {
public:
  static constexpr std::uintmax_t defaultCapacity = std::uintmax_t{256} << 20;

  explicit Cache(std::filesystem::path folder, std::uintmax_t capacity = defaultCapacity)
      : folder_(std::move(folder)), capacity_(capacity) {}

  /// The cache under XDG_CACHE_HOME or ~/.cache. With neither, its folder is empty and it is off.
  static Cache ofUser();

  std::optional<std::string> load(std::string_view key) const;
  void store(std::string_view key, std::string_view value) const;

  struct Usage {
    size_t entries = 0;
    std::uintmax_t bytes = 0;
  };
  /// Removes the least recently used entries until at most `bytes` remain.
  Usage shrinkTo(std::uintmax_t bytes) const;

  const std::filesystem::path& folder() const { return folder_; }

private:
  std::filesystem::path pathOf(std::string_view key) const;

  std::filesystem::path folder_;
  std::uintmax_t capacity_;
};

} // namespace clmend
