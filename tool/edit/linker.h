#pragma once

#include "edit/draft.h"
#include "frontend/preprocessed.h"

// Keeps the library code that a draft uses among its tokens, where every rewrite sees it.
namespace clmend {

/// Lets tokens name the members of a family, and of the others in its file, that have these values.
/// Returns the member's name.
std::string addInstances(Draft& draft, std::string_view family, const Placeholders& values);

/// The definitions of a member and of the members that it uses, for the caller to place. Each
/// is given out once, and is not linked.
Tokens takeInstances(Draft& draft, const std::string& name);

/// Puts the entries that rewrites have named, and those that they use, in front of the user's
/// tokens: each once, after what it uses, and within an include guard.
void linkLibrary(Draft& draft, const Preprocessed& source);

/// Whether the token was support code of an earlier run, which an include guard will now skip.
bool isSuperseded(const Token& token);

/// The draft's library code, as whole lines.
std::string libraryText(const Draft& draft);

/// The draft's other tokens.
Tokens usersTokens(const Draft& draft);

} // namespace clmend
