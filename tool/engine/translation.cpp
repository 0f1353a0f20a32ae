#include "engine/translation.h"

#include "engine/rewriter.h"
#include "frontend/source_files.h"
#include "model/capabilities.h"
#include "output/writer.h"
#include "rewrites/syntax/image_types.h"
#include "support/error.h"

namespace clmend {
namespace {

using Verdict = JobResult::Verdict;

/// Whether `clmend run` was told to do without more than images. The driver must then not be left
/// to build the original.
bool isRestricted(const Job& job) {
  if (!job.driver)
    return false;
  Profile target = job.target;
  Profile driver = *job.driver;
  target.removeImages();
  driver.removeImages();
  target.name = driver.name;
  return target != driver;
}

class Translator {
public:
  Translator(const Job& job, bool useColour) : job_(job), useColour_(useColour) {}

  JobResult run() {
    const Environment environment = makeEnvironment();
    const auto files = llvm::makeIntrusiveRefCnt<SourceFiles>(job_, cleaner());
    const Preprocessed source(job_.name, *files, environment);
    draft_.tokens = source.tokens;
    explainStrays(source, *files);
    if (dropsIncludePath_ && files->readFromDisk()) {
      draft_.expandBecause = "the driver cannot be given the path of its headers";
      draft_.changesSource = true;
    }
    for (const Preprocessed::Problem& error : source.errors)
      draft_.messages.push_back({Message::Level::Error, error.location, error.message, {}});

    result_.verdict = Verdict::Failed;
    Rewriter rewriter(job_, environment, source, draft_);
    const Writer writer{job_, environment, source, *files};
    if (source.errors.empty() && rewriter.run())
      write(writer);
    else if (usesImagesThatTargetLacks(source.tokens) ||
             (rewriter.lacksCapability() && isRestricted(job_)))
      result_.verdict = Verdict::Refused;

    result_.rewrites = draft_.rewrites;
    result_.diagnostics = printMessages(draft_.messages, source, job_.name, useColour_);
    result_.dependencies = files->dependencies();
    if (job_.driver && result_.succeeded() && draft_.manifest.imageKinds.empty() &&
        rewriter.lowerAllImages())
      result_.spare = writer.expanded(draft_);
    return std::move(result_);
  }

private:
  void noteRewrite(const Rewrite& rewrite) {
    if (!llvm::is_contained(draft_.rewrites, rewrite.name))
      draft_.rewrites.emplace_back(rewrite.name);
  }

  Environment makeEnvironment() {
    OptionEditor editor{BuildOptions::parse(job_.options), job_.target, job_.driver.has_value()};
    for (const Rewrite& rewrite : pipeline()) {
      if (rewrite.stage != Stage::Options || job_.disable.contains(rewrite.name))
        continue;
      std::get<OptionRewrite>(rewrite.action)(editor);
      for (std::string& warning : std::exchange(editor.warnings, {})) {
        draft_.messages.push_back({Message::Level::Warning, {}, std::move(warning), rewrite.name});
        noteRewrite(rewrite);
      }
    }
    draft_.isUpFront |= editor.isUpFront;
    dropsIncludePath_ = editor.dropsIncludePath;
    draft_.optionDefinitions = editor.definitions;
    draft_.changesSource = !editor.definitions.empty();
    const int dialect = editor.options.dialect().value_or(job_.target.dialect);
    if (dialect == 0)
      throw Error("-cl-std names a language other than OpenCL C 1.0 to 3.0");
    result_.options = editor.options.text();
    return {BuildOptions::parse(job_.options), dialect, job_.target.addressBits,
            announced(job_.target, job_.disable).predefinedMacros(dialect)};
  }

  static const Rewrite& byteRewrite() {
    return *std::ranges::find(pipeline(), Stage::Bytes, &Rewrite::stage);
  }

  Cleaner cleaner() const {
    return job_.disable.contains(byteRewrite().name) ? nullptr
                                                     : std::get<Cleaner>(byteRewrite().action);
  }

  void explainStrays(const Preprocessed& source, SourceFiles& files) {
    for (const auto& [path, start] : source.files())
      for (const Stray& stray : files.find(path)->strays) {
        draft_.messages.push_back({Message::Level::Warning,
                                   start.getLocWithOffset(static_cast<int>(stray.offset)),
                                   "removed " + stray.description, byteRewrite().name});
        draft_.changesSource = true;
        draft_.isUpFront |= stray.cutsSourceShort;
        noteRewrite(byteRewrite());
      }
  }

  bool usesImagesThatTargetLacks(const Tokens& tokens) const {
    return !job_.disable.contains(lowerImagesName) && llvm::any_of(tokens, [&](const Token& token) {
      const std::optional<Shape> shape = shapeNamed(token.text);
      return shape && !job_.target.supports({*shape, Access::ReadOnly});
    });
  }

  void write(const Writer& writer) {
    const Writer::Output output = writer.write(draft_);
    result_.source = output.text.value_or(job_.source);
    draft_.isUpFront |= output.changesMacros;
    result_.verdict = !output.text && draft_.rewrites.empty()  ? Verdict::Unchanged
                      : draft_.isUpFront || isRestricted(job_) ? Verdict::Adapted
                                                               : Verdict::Mended;
  }

  const Job& job_;
  bool useColour_;
  bool dropsIncludePath_ = false;
  Draft draft_;
  JobResult result_;
};

} // namespace

JobResult translate(const Job& job, bool useColour) {
  // Lowered output describes itself, and is final.
  if (Manifest::find(job.source)) {
    JobResult same;
    same.source = job.source;
    same.options = job.options;
    return same;
  }
  return Translator(job, useColour).run();
}

} // namespace clmend
