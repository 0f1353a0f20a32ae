#pragma once

#include "edit/editor.h"
#include "rewrites/pipeline.h"

namespace clmend {

/// Takes a draft through the pipeline.
class Rewriter {
public:
  Rewriter(const Job& job, const Environment& environment, const Preprocessed& source,
           Draft& draft);

  /// Returns whether the draft now fits the target. If not, its messages end with the errors.
  bool run();

  /// Lowers the images that `run` left to the driver. Returns whether that was possible.
  bool lowerAllImages();

  /// Whether the failure was for a capability that the target lacks.
  bool lacksCapability() const { return lacksCapability_; }

private:
  const Tree& tree();
  void setRich(bool isRich);
  bool isEnabled(const Rewrite& rewrite) const;
  bool apply(const Rewrite& rewrite, bool isForced);
  bool apply(const Rewrite& rewrite) {
    return apply(rewrite, subject_.job.enable.contains(rewrite.name));
  }
  void mend();
  bool isClean() { return refusals_.empty() && tree().errorCount() == 0; }
  bool reachCleanTree();
  bool finish();
  bool fail();

  Subject subject_;
  Draft& draft_;
  bool isRich_ = false;
  std::unique_ptr<Tree> tree_;
  Messages refusals_;
  bool lacksCapability_ = false;
};

} // namespace clmend
