#include "model/offer.h"

#include "model/provision.h"
#include "support/error.h"

namespace clmend {
namespace {

constexpr std::string_view version30 = "opencl-3.0";

NameSet suppliableExtensions(const NameSet& enable, const NameSet& disable) {
  NameSet extensions;
  for (const Rewrite& rewrite : knownRewrites())
    if ((rewrite.policy == Policy::Default || enable.contains(rewrite.name)) &&
        !disable.contains(rewrite.name))
      for (std::string& feature : split(rewrite.supplies, " "))
        if (findFeature(feature)->isExtension())
          extensions.insert(std::move(feature));
  return extensions;
}

std::string refusalToOffer(const std::string& word, const NameSet& suppliable,
                           const NameSet& disable) {
  const std::string start = "cannot offer '" + word + "'";
  if (suppliableExtensions({}, {}).contains(word))
    for (const Rewrite& rewrite : knownRewrites())
      if (rewrite.canSupply(word) && disable.contains(rewrite.name))
        return start + " while '" + std::string(rewrite.name) + "' is disabled";
  return start + ": it is no extension that clmend supplies (those are " + join(suppliable, ", ") +
         "; 'all' offers them all, and " + std::string(version30) + ")";
}

} // namespace

Offer::Offer(const NameSet& words, NameSet enable, NameSet disable)
    : hasVersion30_(namesVersion30(words)), enable_(std::move(enable)),
      disable_(std::move(disable)) {
  const NameSet suppliable = suppliableExtensions(enable_, disable_);
  for (const std::string& word : words)
    if (word != "all" && word != version30 && !suppliable.contains(word))
      throw Error(refusalToOffer(word, suppliable, disable_));
  extensions_ = words.contains("all") ? suppliable : words;
  extensions_.erase(std::string(version30));
  for (const std::string& word : words)
    if (const Feature* feature = findFeature(word); feature && !feature->extends.empty())
      extensions_.emplace(feature->extends);
}

bool Offer::namesVersion30(const NameSet& words) {
  return words.contains(version30) || words.contains("all");
}

NameSet Offer::words() const {
  NameSet all = extensions_;
  if (hasVersion30_)
    all.emplace(version30);
  return all;
}

NameSet Offer::suppliedTo(const Profile& target) const {
  const Provisions provisions(target, target.dialect, enable_, disable_);
  NameSet supplied = extensions_;
  std::erase_if(supplied, [&](const std::string& name) { return !provisions.of(name).supplier; });
  return supplied;
}

Profile Offer::viewOf(const Profile& target) const {
  Profile view = announced(target, disable_);
  if (hasVersion30_)
    view.version = std::max(view.version, 300);
  for (const std::string& extension : suppliedTo(target)) {
    view.capabilities.insert(extension);
    for (std::string& macro : split(findFeature(extension)->declaredBy, " "))
      view.capabilities.insert(std::move(macro));
  }
  return view;
}

} // namespace clmend
