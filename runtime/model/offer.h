#pragma once

#include "model/profile.h"

namespace clmend {

/// The extensions and the version that hosts and kernels are told of under --offer. Without it they
/// are supplied all the same, but whoever asks for one first takes a fallback.
class Offer {
public:
  /// `words` are extensions, "opencl-1.2", "opencl-3.0" or "all". Throws Error for an extension
  /// that no rewrite which is on supplies.
  Offer(const NameSet& words, NameSet enable, NameSet disable);

  /// With "all" spelled out.
  NameSet words() const;
  /// The newest version of OpenCL among them; 0 if there is none.
  static int versionIn(const NameSet& words);

  /// Those that the target gets from clmend, and not from its driver.
  NameSet suppliedTo(const Profile& target) const;

  /// The target as it is told: with what is always announced, and with the offer.
  Profile viewOf(const Profile& target) const;
  /// The OpenCL C that a source is told of, if it is built with these options in `dialect`.
  int viewOfDialect(int dialect, std::string_view options) const;

private:
  NameSet extensions_;
  int version_;
  NameSet enable_;
  NameSet disable_;
};

} // namespace clmend
