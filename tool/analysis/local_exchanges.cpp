#include "analysis/local_exchanges.h"

#include <numeric>

namespace clmend {

using namespace clang;

namespace {

using GuardKind = AccessGuard::Kind;
using AccessPair = LocalTraffic::Pair;

/// No machine keeps work-items in step that are so far apart.
constexpr std::int64_t widestWarp = 64;

std::int64_t elementBytes(const LocalAccess& access, const Tree& tree) {
  return tree.context().getTypeSizeInChars(access.object->getType()).getQuantity();
}

/// The one id that its guards leave to the work-item.
std::optional<std::int64_t> onlyIdOf(const LocalAccess& access) {
  for (const auto& [arm, kind, value] : access.guards)
    if (const std::int64_t factor = value.factorOf(LinearForm::ownId);
        kind == GuardKind::Zero && value.terms.size() == 1 && factor != 0)
      return -value.constant / factor;
  return std::nullopt;
}

/// Under `id == 0`, `part[0]` is also `part[id]`.
LinearForm addressLike(const LocalAccess& access, const LinearForm& model) {
  LinearForm address = access.address;
  const std::int64_t lack = model.factorOf(LinearForm::ownId) - address.factorOf(LinearForm::ownId);
  if (const auto id = onlyIdOf(access); id && lack != 0)
    address.add({.terms = {{LinearForm::ownId, {1}}}, .constant = -*id, .dimensions = 1}, lack);
  return address;
}

/// Whether the work-items that skip the store could have made it at the same address.
bool storesForOthers(const LocalAccess& store, const LinearForm& address) {
  return address.terms.empty() || address.merges ||
         llvm::any_of(store.guards, [&](const AccessGuard& guard) {
           return (guard.value.dimensions & ~address.dimensions) != 0;
         });
}

bool isMadeOnlyByStorers(const LocalAccess& other, const LocalAccess& store) {
  return store.guards.empty() || llvm::any_of(other.guards, [&](const AccessGuard& guard) {
           return guard.arm == store.guards[0].arm;
         });
}

/// Whether one work-item's store and another's access can be at the same address.
bool mayCross(const Tree& tree, const LocalAccess& store, const LocalAccess& other, bool hasMoved) {
  if (store.address.base && other.address.base && store.address.base != other.address.base)
    return false;
  if (onlyIdOf(store) && onlyIdOf(store) == onlyIdOf(other) &&
      (store.address.dimensions | other.address.dimensions) <= 1)
    return false;
  const LinearForm read = addressLike(other, store.address);
  const LinearForm written = addressLike(store, read);

  // What both have is taken to tell work-items apart, and the rest to be anything.
  std::int64_t stride = 0;
  std::vector<LinearForm::Term> rest;
  for (const auto& [one, another] : {std::pair(&written, &read), std::pair(&read, &written)})
    for (const auto& [name, term] : one->terms)
      if (another->factorOf(name) == term.factor && (term.isSteady || !hasMoved))
        stride = std::gcd(stride, term.factor);
      else
        rest.push_back(term);
  const std::int64_t distance = read.constant - written.constant;
  if (rest.empty() && distance == 0)
    return storesForOthers(store, written) && !isMadeOnlyByStorers(other, store);
  if (written.terms.empty() && isMadeOnlyByStorers(other, store))
    return false;

  const std::int64_t own = written.factorOf(LinearForm::ownId);
  if (own != 0 && own == read.factorOf(LinearForm::ownId)) {
    // Each may have a column, or a row, of its own.
    const bool hasRow = std::abs(own) >= 3 * elementBytes(store, tree);
    const auto staysOwn = [&](const LinearForm::Term& term) {
      return term.spansGroups || term.factor % (own * widestWarp) == 0 ||
             (hasRow && std::abs(term.factor) < std::abs(own));
    };
    if (llvm::all_of(rest, staysOwn) && staysOwn({distance}))
      return false;
  }
  return !rest.empty() || (stride != 0 && distance % stride == 0);
}

/// As in `if (id < half) part[id] += part[id + half]`, or where a remainder picks those who store.
bool guardsKeepApart(const LocalAccess& load, const LocalAccess& store) {
  return llvm::any_of(store.guards, [&](const AccessGuard& guard) {
    LinearForm margin = load.address;
    margin.add(store.address, -1);
    margin.add(guard.value, store.address.factorOf(LinearForm::ownId));
    const bool isAbove = margin.constant >= 0 && llvm::all_of(margin.terms, [](const auto& term) {
                           return term.first == LinearForm::ownId && term.second.factor > 0;
                         });
    return guard.value.dimensions != 0 &&
           (guard.kind == GuardKind::Zero || (guard.kind == GuardKind::Negative && isAbove));
  });
}

/// Correct kernels are full of stores that seem to overtake a load or a store, so only those count
/// that cover a whole range of the memory.
bool plainlyOvertakes(const Tree& tree, const LocalAccess& first, const LocalAccess& store) {
  const auto isDense = [&](const LocalAccess& access) {
    return std::abs(access.address.factorOf(LinearForm::ownId)) == elementBytes(access, tree);
  };
  const auto scatters = [](const LocalAccess& access) {
    return !access.address.terms.empty() && !access.address.terms.contains(LinearForm::ownId) &&
           !onlyIdOf(access);
  };
  return first.store ? isDense(first) && scatters(store)
                     : isDense(store) && !guardsKeepApart(first, store);
}

} // namespace

std::vector<const LocalAccess*> accessesInLockStep(const Tree& tree, const LocalTraffic& traffic,
                                                   bool watchesAll) {
  const auto isVolatile = [](const AccessPair& pair) {
    return pair.first.isVolatile() || pair.second.isVolatile();
  };
  llvm::DenseSet<const LocalAccess*> late;
  llvm::DenseSet<const LocalAccess*> exchanging;
  traffic.forEachPair([&](const AccessPair& pair) {
    if (pair.first.store && pair.second.reads &&
        (watchesAll || pair.isFenced || isVolatile(pair)) &&
        mayCross(tree, pair.first, pair.second, pair.hasMoved)) {
      late.insert(&pair.second);
      exchanging.insert(&pair.first);
      exchanging.insert(&pair.second);
    }
  });
  traffic.forEachPair([&](const AccessPair& pair) {
    if (pair.second.store &&
        (exchanging.contains(&pair.first) || exchanging.contains(&pair.second) ||
         (isVolatile(pair) && plainlyOvertakes(tree, pair.first, pair.second))) &&
        mayCross(tree, pair.second, pair.first, pair.hasMoved))
      late.insert(&pair.second);
  });
  std::map<Span, const LocalAccess*> byPlace;
  for (const LocalAccess* access : late)
    byPlace.emplace(tree.spanOf(access->store ? access->store : access->object), access);
  return {llvm::make_second_range(byPlace).begin(), llvm::make_second_range(byPlace).end()};
}

} // namespace clmend
