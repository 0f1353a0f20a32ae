#include "frontend/report.h"

#include "frontend/limits.h"
#include "frontend/preprocessed.h"

#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/TextDiagnostic.h>

namespace clmend {

std::string printMessages(const Messages& messages, const Preprocessed& source,
                          const std::string& fileName, bool useColour) {
  using Engine = clang::DiagnosticsEngine;
  std::string printed;
  llvm::raw_string_ostream stream(printed);
  stream.enable_colors(useColour);
  const auto options = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
  options->ShowPresumedLoc = true;
  options->ShowColors = useColour;
  options->ShowLineNumbers = false;
  options->MacroBacktraceLimit = 4;
  clang::TextDiagnostic printer(stream, source.language(), options.get());

  std::set<std::pair<clang::SourceLocation, std::string>> seen;
  size_t errors = 0;
  bool isRepeat = false;
  for (const Message& message : messages) {
    if (message.level != Message::Level::Note || message.location.isInvalid())
      isRepeat =
          !seen.emplace(source.sources().getSpellingLoc(message.location), message.text).second;
    if (isRepeat)
      continue;
    if (message.level == Message::Level::Error && ++errors > limits::reportedErrors) {
      stream << fileName << ": note: further errors are not shown\n";
      break;
    }
    const Engine::Level level = message.level == Message::Level::Error     ? Engine::Error
                                : message.level == Message::Level::Warning ? Engine::Warning
                                                                           : Engine::Note;
    const std::string text =
        message.text + (message.rewrite.empty() ? "" : " [" + std::string(message.rewrite) + "]");
    if (message.location.isInvalid())
      stream << fileName << ": ";
    printer.emitDiagnostic(clang::FullSourceLoc(message.location, source.sources()), level, text,
                           {}, {});
  }
  return printed;
}

} // namespace clmend
