#include "programs/dump.h"

#include "icd/dispatch.h"
#include "model/settings.h"
#include "support/files.h"

namespace clmend {
namespace {

void dumpFile(const std::string& name, const std::string& text) {
  const std::filesystem::path folder = settings().dumpFolder;
  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
  try {
    writeFile(folder / name, text);
  } catch (const Error& error) {
    report(error.what());
  }
}

std::string outcome(const JobResult& result, bool usedRewritten) {
  if (usedRewritten)
    return "the driver got the rewritten source";
  switch (result.verdict) {
  case JobResult::Verdict::Refused:
    return "refused";
  case JobResult::Verdict::Failed:
    return "could not be rewritten, so it was left to the driver";
  case JobResult::Verdict::Adapted:
    return "the rewritten source did not build, so the driver got the original";
  case JobResult::Verdict::Mended:
    return "the driver got the original, and did not need the mends";
  default:
    return "needs nothing; the driver got the original";
  }
}

} // namespace

void dumpBuild(const Job& job, const JobResult& result, bool usedRewritten) {
  if (settings().dumpFolder.empty())
    return;
  const bool isRefit = !job.refit.kernel.empty();
  const std::string stem =
      isRefit ? "refit-" + job.refit.kernel + "-" + digest(job.serialise()).substr(0, 12)
              : "program-" + digest(job.target.name + job.options + job.source).substr(0, 12);
  if (!isRefit)
    dumpFile(stem + ".original.cl", job.source);
  if (usedRewritten)
    dumpFile(stem + ".rewritten.cl", result.source);
  dumpFile(stem + ".txt", "target:   " + job.target.name + "\noptions:  " + job.options +
                              "\nrewrites: " + join(result.rewrites, ", ") + "\noutcome:  " +
                              outcome(result, usedRewritten) + "\n\n" + result.diagnostics);
}

void dumpVariant(const std::string& kernel, const std::string& definitions) {
  if (!settings().dumpFolder.empty())
    dumpFile("variant-" + kernel + "-" + digest(definitions).substr(0, 12) + ".cl", definitions);
}

} // namespace clmend
