#pragma once

#include "analysis/linear_address.h"
#include "analysis/statements.h"

namespace clmend {

/// The loads and stores of local memory in one function, by which its work-items may depend on each
/// other with no barrier between.
class LocalExchanges {
public:
  struct Access {
    const clang::Expr* object;
    /// Null for a load.
    const clang::Expr* store;
    /// When it happens, in the order of the tokens.
    size_t at;
    LinearAddress address;
  };

  /// Only volatile loads count, unless `watchesAll`.
  LocalExchanges(const Tree& tree, const Tokens& tokens,
                 const std::vector<const clang::Stmt*>& statements, std::set<size_t> barriers,
                 bool watchesAll);

  /// Those that can load what another work-item has just stored.
  std::vector<const Access*> lateLoads() const;
  /// Those beside a late load that can get ahead of another work-item's access to their place.
  std::vector<const Access*> earlyStores() const;

  const std::vector<Access>& accesses() const { return accesses_; }
  /// Whether no barrier lies there.
  bool isOpen(Span span) const {
    return barriers_.lower_bound(span.first) == barriers_.lower_bound(span.end);
  }

private:
  bool canFollow(const Access& earlier, const Access& later) const;
  bool mayCross(const Access& store, const Access& load) const;

  const Tree& tree_;
  std::vector<Span> repeats_;
  std::set<size_t> barriers_;
  std::vector<Access> accesses_;
};

} // namespace clmend
