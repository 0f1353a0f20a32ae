#include "pipeline/rewriter.h"

#include "pipeline/missing_capabilities.h"
#include "frontend/limits.h"
#include "model/capabilities.h"
#include "edit/library.h"

#include <clang/Basic/DiagnosticSema.h>

namespace clmend {
namespace {

Language targetLanguage(const Subject& subject) {
  const Environment& environment = subject.environment;
  Language language{environment.dialect,
                    environment.addressBits,
                    {},
                    environment.options.has("-cl-single-precision-constant")};
  for (const auto& macro : environment.macros)
    if (macro.first.starts_with("cl") || macro.first.starts_with("__opencl_c_"))
      language.extensions.insert(macro.first);
  // Double code must parse to be dropped, demoted or refused.
  language.extensions.insert({"cl_khr_fp64", "cl_khr_byte_addressable_store"});
  if (language.dialect >= 300)
    language.extensions.insert({"__opencl_c_fp64", "__opencl_c_int64"});
  return language;
}

/// OpenCL C 2.0 with all that the lowerings take away again or refuse by name.
Language richLanguage(const Subject& subject) {
  Language language = targetLanguage(subject);
  language.dialect = 200;
  language.extensions.insert({"cl_khr_3d_image_writes", "cl_khr_depth_images",
                              "cl_khr_gl_msaa_sharing", "cl_khr_mipmap_image",
                              "cl_khr_mipmap_image_writes", "cl_khr_int64_base_atomics",
                              "cl_khr_int64_extended_atomics"});
  return language;
}

/// What the author must decide, where Clang's message does not say.
std::string adviceOn(const Problem& problem) {
  return problem.is(clang::diag::err_opencl_vla)
             ? "; decide the greatest length, and declare the array with that constant"
             : "";
}

} // namespace

Rewriter::Rewriter(const Job& job, const Environment& environment, const Preprocessed& source,
                   Draft& draft)
    : subject_{job,
               environment,
               source,
               [this]() -> const Tree& { return tree(); },
               [this](const Tokens& tokens) {
                 return std::make_unique<Tree>(tokens, preludeOf(draft_), richLanguage(subject_));
               },
               [this](const Tokens& tokens) {
                 return std::make_unique<Tree>(tokens, preludeOf(draft_), targetLanguage(subject_));
               }},
      draft_(draft) {}

const Tree& Rewriter::tree() {
  if (!tree_)
    tree_ = std::make_unique<Tree>(draft_.tokens, preludeOf(draft_),
                                   isRich_ ? richLanguage(subject_) : targetLanguage(subject_));
  return *tree_;
}

void Rewriter::setRich(bool isRich) {
  if (std::exchange(isRich_, isRich) != isRich)
    tree_.reset();
}

bool Rewriter::isEnabled(const Rewrite& rewrite) const {
  return !subject_.job.disable.contains(rewrite.name);
}

bool Rewriter::apply(const Rewrite& rewrite, bool isForced) {
  Editor editor(subject_, draft_, rewrite.name, isForced);
  std::get<SourceRewrite>(rewrite.action)(editor);
  refusals_.insert(refusals_.end(), editor.refusals().begin(), editor.refusals().end());
  lacksCapability_ |= editor.blamesCapability();
  const bool hasChanged = editor.commit();
  if (hasChanged)
    tree_.reset();
  return hasChanged;
}

/// One fault can hide another, so the mends repeat until none finds work.
void Rewriter::mend() {
  for (int round = 0; round < limits::rounds; ++round) {
    refusals_.clear();
    lacksCapability_ = false;
    bool hasChanged = false;
    for (const Rewrite& rewrite : pipeline())
      if (rewrite.stage == Stage::Mend && isEnabled(rewrite))
        hasChanged |= apply(rewrite);
    if (!hasChanged)
      return;
  }
  refusals_ = {{Message::Level::Error,
                {},
                "faults remain after " + std::to_string(limits::rounds) + " rounds of mending",
                {}}};
}

/// In the target's language if possible: parsing everything as OpenCL C 2.0 rejects valid 1.2 code.
bool Rewriter::reachCleanTree() {
  mend();
  if (tree().errorCount() == 0)
    return refusals_.empty();
  const size_t plainErrors = tree().errorCount();
  setRich(true);
  mend();
  if (tree().errorCount() >= plainErrors) {
    setRich(false);
    mend();
  }
  return isClean();
}

bool Rewriter::run() {
  if (!reachCleanTree())
    return fail();
  for (const Rewrite& rewrite : pipeline()) {
    if (rewrite.stage != Stage::Lower || !isEnabled(rewrite))
      continue;
    if (tree().errorCount() > 0 && !reachCleanTree())
      return fail();
    apply(rewrite);
    if (!refusals_.empty())
      return fail();
  }
  return finish();
}

bool Rewriter::lowerAllImages() {
  const auto lowering = std::ranges::find(pipeline(), lowerImagesName, &Rewrite::name);
  return isEnabled(*lowering) && apply(*lowering, true) && refusals_.empty();
}

/// The output is checked in the target's language.
bool Rewriter::finish() {
  setRich(false);
  mend();
  if (!isClean())
    return fail();
  Editor editor(subject_, draft_, {}, false);
  refuseMissingCapabilities(editor);
  refusals_ = editor.refusals();
  return refusals_.empty() || fail();
}

bool Rewriter::fail() {
  // A missing capability makes Clang say a dozen confusing things, so it is told alone.
  Editor editor(subject_, draft_, {}, false);
  refuseMissingCapabilities(editor);
  lacksCapability_ |= !editor.refusals().empty();
  Messages errors = editor.refusals().empty() ? refusals_ : editor.refusals();
  if (errors.empty())
    for (const Problem& problem : tree().problems()) {
      if (!problem.isError)
        continue;
      errors.push_back({Message::Level::Error,
                        editor.token(problem.at).location,
                        problem.message + adviceOn(problem),
                        {}});
      for (const Problem& note : problem.notes)
        if (note.at != problem.at)
          errors.push_back(
              {Message::Level::Note, editor.token(note.at).location, note.message, {}});
    }
  draft_.messages.insert(draft_.messages.end(), errors.begin(), errors.end());
  return false;
}

} // namespace clmend
