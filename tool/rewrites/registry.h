#pragma once

#include "edit/option_editor.h"
#include "model/rewrites.h"

#include <variant>

// The code of each row of model/rewrites.def.
namespace clmend {

class Editor;
struct Stray;

/// What the function of a rewrite at each stage looks like.
using OptionsFunction = void(OptionEditor&);
using BytesFunction = std::vector<Stray>(std::string& text);
using MendFunction = void(Editor&);
using PruneFunction = MendFunction;
using LowerFunction = MendFunction;

#define REWRITE(stage, name, function, ...) stage##Function function;
#include "model/rewrites.def"
#undef REWRITE

using Action = std::variant<OptionsFunction*, BytesFunction*, MendFunction*>;

Action actionOf(const Rewrite& rewrite);

} // namespace clmend
