#include "frontend/compiler.h"

#include "model/profile.h"
#include "support/error.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>

namespace clmend {

Compiler::Compiler(const std::vector<std::string>& arguments, int dialect, int addressBits,
                   llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
                   clang::DiagnosticConsumer& consumer,
                   std::unique_ptr<clang::FrontendAction> action)
    : instance_(std::make_unique<clang::CompilerInstance>()), action_(std::move(action)) {
  const std::string standard = "-cl-std=CL" + versionText(dialect);
  std::vector<const char*> words = {"-x", "cl", standard.c_str(), "-triple",
                                    addressBits == 32 ? "spir-unknown-unknown"
                                                      : "spir64-unknown-unknown",
                                    // With no fp64, typo correction would turn double2 into double.
                                    "-fno-spell-checking", "-nostdsysteminc", "-nobuiltininc"};
  for (const std::string& argument : arguments)
    words.push_back(argument.c_str());

  clang::IgnoringDiagConsumer ignored;
  clang::DiagnosticsEngine early(new clang::DiagnosticIDs, new clang::DiagnosticOptions, &ignored,
                                 false);
  clang::CompilerInvocation::CreateFromArgs(instance_->getInvocation(), words, early);
  instance_->createDiagnostics(&consumer, false);
  instance_->createFileManager(std::move(files));
  if (!instance_->createTarget() ||
      !action_->BeginSourceFile(*instance_, instance_->getFrontendOpts().Inputs.back()))
    throw Error("Clang cannot open '" + arguments.back() + "'");
}

Compiler::~Compiler() { action_->EndSourceFile(); }

void Compiler::execute() { llvm::consumeError(action_->Execute()); }

} // namespace clmend
