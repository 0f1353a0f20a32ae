#pragma once

#include "model/profile.h"

namespace clmend {

/// The extensions that hosts and kernels are told of under --offer. Without it they are supplied
/// all the same, but whoever asks for one first takes a fallback.
class Offer {
public:
  /// `words` are extensions or "all". Throws Error for one that no rewrite which is on supplies.
  Offer(const NameSet& words, NameSet enable, NameSet disable);

  const NameSet& extensions() const { return extensions_; }

  /// Those that the target gets from clmend, and not from its driver.
  NameSet suppliedTo(const Profile& target) const;

  /// The target as it is told: with what is always announced, and with the offer.
  Profile viewOf(const Profile& target) const;

private:
  NameSet extensions_;
  NameSet enable_;
  NameSet disable_;
};

} // namespace clmend
