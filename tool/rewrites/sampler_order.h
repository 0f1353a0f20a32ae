#pragma once

#include "edit/editor.h"

// A compiler with the quirk two-sampler-types aborts on a kernel's sampler parameter, unless such a
// parameter is the first sampler that it meets.
namespace clmend {

/// False if every sampler is about to be lowered.
bool keepsDriversSamplers(const Editor& editor);

/// A function that is compiled before every kernel with a sampler parameter, and that uses a
/// sampler or calls what does. Null if there is none, or no such kernel.
const clang::FunctionDecl* earlySamplerUser(const Editor& editor);

/// A function with a sampler parameter that another unit defines, if a kernel here has one too.
/// Nothing can be put before it.
const clang::FunctionDecl* importedSamplerUser(const Editor& editor);

/// Puts the decoy in front of all code: an empty function whose parameter counts as a kernel's. It
/// is compiled only where the preprocessor finds `condition` true, if that is given.
void addSamplerDecoy(Editor& editor, const std::string& condition = "");

/// Whether this is the decoy of an earlier rewriting.
bool isSamplerDecoy(const clang::FunctionDecl* function);

} // namespace clmend
