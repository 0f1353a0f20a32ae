#include "cli/common.h"
#include "engine/translation.h"
#include "model/build_options.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/files.h"

#include <numeric>
#include <unistd.h>

namespace clmend {
namespace {

std::string readSource(const std::string& file) {
  return file == "-" ? readAll(STDIN_FILENO, "standard input") : readFile(file);
}

/// Several files are one program, as the strings of clCreateProgramWithSource are.
std::string concatenate(const std::vector<std::string>& files) {
  std::string source = readSource(files[0]);
  for (size_t index = 1; index < files.size(); ++index) {
    source = decodeText(source);
    source += (source.ends_with('\n') ? "#line 1 " : "\n#line 1 ") + cLiteral(files[index]) + "\n" +
              decodeText(readSource(files[index]));
  }
  return source;
}

} // namespace

int RewriteCommand::run() const {
  const std::vector<Profile> targets = resolveTargets(choices);
  const Job job{files[0] == "-" ? "<stdin>" : files[0],
                concatenate(files),
                BuildOptions::fromWords(buildOptions).text(),
                {},
                std::accumulate(targets.begin() + 1, targets.end(), targets[0], intersect),
                {},
                choices.enable,
                choices.disable};
  const JobResult result = translate(job, wantsColour());
  printError(result.diagnostics);
  if (!result.succeeded())
    return DoesNotFit;
  if (output.empty() || output == "-")
    print(decodeText(result.source));
  else
    writeFile(output, decodeText(result.source));
  return Done;
}

} // namespace clmend
