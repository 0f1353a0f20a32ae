#include "analysis/local_exchanges.h"

#include "analysis/assignments.h"
#include "frontend/types.h"

#include <numeric>

namespace clmend {

using namespace clang;

LocalExchanges::LocalExchanges(const Tree& tree, const Tokens& tokens,
                               const std::vector<const Stmt*>& statements,
                               std::set<size_t> barriers, bool watchesAll)
    : tree_(tree), repeats_(ControlFlow(tree, tokens, statements).repeats),
      barriers_(std::move(barriers)) {
  llvm::DenseSet<const VarDecl*> changed;
  for (const Stmt* statement : statements)
    changed.insert(variableChangedBy(statement));
  const auto add = [&](const Expr* object, const Expr* store) {
    const QualType type = object->getType();
    if (type.getAddressSpace() == LangAS::opencl_local && isNumeric(type) &&
        (store || watchesAll || type.isVolatileQualified()))
      accesses_.push_back({object, store,
                           store ? tree.spanOf(store).end : tree.spanOf(object).last(),
                           LinearAddress::of(tree, tokens, object, changed)});
  };
  for (const Stmt* statement : statements)
    if (const auto* load = dyn_cast<ImplicitCastExpr>(statement);
        load && load->getCastKind() == CK_LValueToRValue)
      add(load->getSubExpr(), nullptr);
    else if (const Expr* object = objectChangedBy(statement))
      add(object, cast<Expr>(statement));
  std::ranges::sort(accesses_, {}, &Access::at);
}

bool LocalExchanges::canFollow(const Access& earlier, const Access& later) const {
  return (earlier.at < later.at && isOpen({earlier.at, later.at})) ||
         llvm::any_of(repeats_, [&](Span loop) {
           return loop.covers(Span::at(earlier.at)) && loop.covers(Span::at(later.at)) &&
                  isOpen({earlier.at, loop.end}) && isOpen({loop.first, later.at});
         });
}

/// Whether one work-item's store and another's load can be at the same address.
bool LocalExchanges::mayCross(const Access& store, const Access& load) const {
  const LinearAddress& written = store.address;
  const LinearAddress& read = load.address;
  if (written.base && read.base && written.base != read.base)
    return false;
  const std::int64_t distance = read.constant - written.constant;
  if (written.terms.empty() || written.merges) {
    // One work-item writes such a place, and only those outside its branch are others.
    const Stmt* branch = store.store;
    while (tree_.parentOf(branch) && !isa<IfStmt>(tree_.parentOf(branch)))
      branch = tree_.parentOf(branch);
    if (written.terms == read.terms && distance == 0)
      return !tree_.spanOf(branch).covers(tree_.spanOf(load.object));
    if (written.terms.empty())
      return !read.terms.empty() && !tree_.spanOf(branch).covers(tree_.spanOf(load.object));
  }
  if (written.terms != read.terms)
    return true;
  std::int64_t stride = 0;
  for (const auto& term : written.terms)
    stride = std::gcd(stride, term.second);
  return distance != 0 && stride != 0 && distance % stride == 0;
}

std::vector<const LocalExchanges::Access*> LocalExchanges::lateLoads() const {
  std::vector<const Access*> found;
  for (const Access& load : accesses_)
    if (!load.store && llvm::any_of(accesses_, [&](const Access& store) {
          return store.store && canFollow(store, load) && mayCross(store, load);
        }))
      found.push_back(&load);
  return found;
}

std::vector<const LocalExchanges::Access*> LocalExchanges::earlyStores() const {
  const std::vector<const Access*> late = lateLoads();
  std::vector<const Access*> found;
  for (const Access& store : accesses_) {
    const auto isBeside = [&](const Access* load) {
      return canFollow(store, *load) || canFollow(*load, store);
    };
    const auto isPending = [&](const Access& other) {
      return canFollow(other, store) && mayCross(store, other);
    };
    if (store.store && llvm::any_of(late, isBeside) && llvm::any_of(accesses_, isPending))
      found.push_back(&store);
  }
  return found;
}

} // namespace clmend
