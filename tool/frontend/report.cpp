#include "frontend/report.h"

#include "frontend/limits.h"
#include "frontend/preprocessed.h"

#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/TextDiagnostic.h>

namespace clmend {

Remark remarkOf(const Message& message, const clang::SourceManager& sources,
                const std::string& fileName) {
  constexpr const char* levels[] = {"note", "warning", "error"};
  Remark remark{levels[static_cast<size_t>(message.level)], message.text,
                std::string(message.rewrite), fileName};
  if (const auto place = sources.getPresumedLoc(sources.getFileLoc(message.location));
      place.isValid()) {
    remark.file = place.getFilename();
    remark.line = place.getLine();
    remark.column = place.getColumn();
  }
  return remark;
}

Report reportOf(const Messages& messages, const Preprocessed& source, const std::string& fileName,
                bool useColour) {
  using Engine = clang::DiagnosticsEngine;
  Report report;
  llvm::raw_string_ostream stream(report.text);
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
    report.remarks.push_back(remarkOf(message, source.sources(), fileName));
    if (message.location.isInvalid())
      stream << fileName << ": ";
    printer.emitDiagnostic(clang::FullSourceLoc(message.location, source.sources()), level, text,
                           {}, {});
  }
  return report;
}

} // namespace clmend
