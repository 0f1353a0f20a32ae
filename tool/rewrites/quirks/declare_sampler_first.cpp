// Making helpers static would not do: a kernel that uses a constant sampler has the same effect.
#include "analysis/call_graph.h"
#include "edit/functions.h"
#include "frontend/image_types.h"
#include "rewrites/registry.h"
#include "rewrites/sampler_order.h"

namespace clmend {
namespace {

using namespace clang;

bool reachesConstantSampler(const Tree& tree, const FunctionDecl* kernel) {
  const auto reached = reachableFrom(tree, {kernel});
  return llvm::any_of(tree.all<CastExpr>(), [&](const CastExpr* cast) {
    const FunctionDecl* function = tree.functionOf(cast);
    return cast->getCastKind() == CK_IntToOCLSampler && function &&
           reached.contains(function->getCanonicalDecl());
  });
}

/// The type of the coordinates at which a colour can be sampled; "" if none can.
std::string sampledCoordinates(const ParmVarDecl* image) {
  static const std::map<std::string, std::string> types = {{"1d", "float"},
                                                           {"1d_array", "float2"},
                                                           {"2d", "float2"},
                                                           {"2d_array", "float4"},
                                                           {"3d", "float4"}};
  const std::optional<ImageKind> kind = imageKindOf(image->getType());
  if (!kind || kind->access != Access::ReadOnly || image->getName().empty())
    return "";
  const auto found = types.find(nameOf(kind->shape));
  return found == types.end() ? "" : found->second;
}

/// The same driver can put a sampler argument that is not used in the place of a constant sampler,
/// which would turn the abort into wrong pixels. So each gets a use that never runs.
void keepSamplersInUse(Editor& editor, const FunctionDecl* kernel) {
  const auto* image = llvm::find_if(kernel->parameters(), [](const ParmVarDecl* parameter) {
    return !sampledCoordinates(parameter).empty();
  });
  if (image == kernel->param_end())
    return;
  for (const ParmVarDecl* sampler : kernel->parameters())
    if (sampler->getType()->isSamplerT() && !sampler->getName().empty() &&
        reachesConstantSampler(editor.tree(), kernel))
      editor.insertAfter(Span::at(editor.spanOf(kernel->getBody()).first),
                         " if (get_global_offset(0) + 1 == 0 && any(read_imagef(" +
                             (*image)->getNameAsString() + ", " + sampler->getNameAsString() +
                             ", (" + sampledCoordinates(*image) + ")(0)) > 0)) return;");
}

} // namespace

void declareSamplerFirst(Editor& editor) {
  const bool keepsDriversSamplers =
      editor.target().hasImages() && !editor.subject().job.enable.contains(rewrite::lowerImages);
  if (!keepsDriversSamplers)
    return;
  if (const FunctionDecl* imported = importedSamplerUser(editor)) {
    editor.refuse(editor.tree().nameOf(imported),
                  "the driver's compiler aborts if a unit has a kernel that takes a sampler, and "
                  "passes one to another unit; define '" +
                      imported->getNameAsString() + "' here, or use --enable lower-images");
    editor.blameTarget();
  } else if (const FunctionDecl* early = earlySamplerUser(editor)) {
    addSamplerDecoy(editor);
    for (const FunctionDecl* kernel : kernelsOf(editor.tree()))
      if (kernel->doesThisDeclarationHaveABody())
        keepSamplersInUse(editor, kernel);
    editor.warn(editor.tree().nameOf(early),
                "declared a sampler parameter ahead of '" + early->getNameAsString() +
                    "', whose sampler would abort the driver's compiler");
    editor.applyUpFront();
  }
}

} // namespace clmend
