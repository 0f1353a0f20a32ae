#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>
#include <vector>

namespace clmend {

/// What clmend knows of some of the host's objects. Handles are never wrapped, so a call that
/// clmend does not know, or an extension function, still gets the driver's own.
template <typename Handle, typename Record>
class HandleTable {
public:
  /// The one table of this type. It is never destroyed, for hosts call OpenCL from atexit.
  static HandleTable& get() {
    static HandleTable& table = *new HandleTable;
    return table;
  }

  /// Starts with one reference.
  void add(Handle handle, std::shared_ptr<Record> record) {
    const std::unique_lock lock(mutex_);
    std::swap(entries_[handle].record, record);
    entries_[handle].references = 1;
    size_ = entries_.size();
  }

  /// Most tables stay empty, and every call of the host's looks in several.
  [[gnu::always_inline]] std::shared_ptr<Record> find(Handle handle) const {
    return size_.load(std::memory_order_acquire) == 0 ? nullptr : lookUp(handle);
  }

  std::vector<std::shared_ptr<Record>> records() const {
    const std::shared_lock lock(mutex_);
    std::vector<std::shared_ptr<Record>> all;
    for (const auto& [handle, entry] : entries_)
      all.push_back(entry.record);
    return all;
  }

  /// These return the new count, or -1 for a handle that is not here. At 0 the record is dropped.
  int retain(Handle handle) { return count(handle, 1); }
  int release(Handle handle) { return count(handle, -1); }
  int references(Handle handle) { return count(handle, 0); }

private:
  struct Entry {
    std::shared_ptr<Record> record;
    int references = 0;
  };

  [[gnu::noinline]] std::shared_ptr<Record> lookUp(Handle handle) const {
    const std::shared_lock lock(mutex_);
    const auto entry = entries_.find(handle);
    return entry == entries_.end() ? nullptr : entry->second.record;
  }

  int count(Handle handle, int change) {
    if (size_.load(std::memory_order_acquire) == 0)
      return -1;
    std::shared_ptr<Record> dropped; // Its destructor calls the driver, so it runs unlocked.
    const std::unique_lock lock(mutex_);
    const auto entry = entries_.find(handle);
    if (entry == entries_.end())
      return -1;
    const int references = entry->second.references += change;
    if (references == 0) {
      dropped = std::move(entry->second.record);
      entries_.erase(entry);
      size_ = entries_.size();
    }
    return references;
  }

  mutable std::shared_mutex mutex_;
  std::unordered_map<Handle, Entry> entries_;
  std::atomic<size_t> size_ = 0;
};

} // namespace clmend
