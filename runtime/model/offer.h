#pragma once

#include "model/profile.h"

namespace clmend {

/// The extensions and the version that hosts and kernels are told of under --offer. Without it they
/// are supplied all the same, but whoever asks for one first takes a fallback.
class Offer {
public:
  /// `words` are extensions, "opencl-3.0" or "all". Throws Error for an extension that no rewrite
  /// which is on supplies.
  Offer(const NameSet& words, NameSet enable, NameSet disable);

  /// With "all" spelled out.
  NameSet words() const;
  static bool namesVersion30(const NameSet& words);

  /// Those that the target gets from clmend, and not from its driver.
  NameSet suppliedTo(const Profile& target) const;

  /// The target as it is told: with what is always announced, and with the offer.
  Profile viewOf(const Profile& target) const;

private:
  NameSet extensions_;
  bool hasVersion30_;
  NameSet enable_;
  NameSet disable_;
};

} // namespace clmend
