// Making helpers static would not do: a kernel that uses a constant sampler has the same effect.
#include "rewrites/registry.h"
#include "rewrites/sampler_order.h"

namespace clmend {
using namespace clang;

void declareSamplerFirst(Editor& editor) {
  if (!keepsDriversSamplers(editor))
    return;
  if (const FunctionDecl* imported = importedSamplerUser(editor)) {
    editor.refuse(editor.tree().nameOf(imported),
                  "the driver's compiler aborts if a unit has a kernel that takes a sampler, and "
                  "passes one to another unit; define '" +
                      imported->getNameAsString() + "' here, or use --enable lower-images");
    editor.blameTarget();
  } else if (const FunctionDecl* early = earlySamplerUser(editor)) {
    addSamplerDecoy(editor);
    editor.warn(editor.tree().nameOf(early),
                "declared a sampler parameter ahead of '" + early->getNameAsString() +
                    "', whose sampler would abort the driver's compiler");
    editor.applyUpFront();
  }
}

} // namespace clmend
