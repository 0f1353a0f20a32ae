#pragma once

#include "icd/dispatch.h"
#include "model/refit.h"

// One line on standard error for each kind of error that stays.
namespace clmend {

/// Reports the text, unless one with this key was reported before.
void sayOnce(const std::string& key, const std::string& text);

/// The same with the status, unless the user has silenced these.
void explainError(const std::string& key, cl_int status, const std::string& text);

/// "argument 2 (int count)", as far as that is known.
std::string argumentText(const KernelFacts* facts, size_t index);

} // namespace clmend
