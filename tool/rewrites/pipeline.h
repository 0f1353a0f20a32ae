#pragma once

#include "model/build_options.h"
#include "model/profile.h"

#include <algorithm>
#include <span>
#include <variant>

namespace clmend {

class Editor;
struct Stray;

/// What a rewrite of the build options reads and changes.
struct OptionEditor {
  BuildOptions options;
  const Profile& target;
  /// The driver will get the options as they are left here.
  bool controlsOptions = false;
  std::vector<std::string> warnings = {};
  /// Directives for the front of the source, in place of options.
  std::string definitions = {};
  bool dropsIncludePath = false;
  bool isUpFront = false;
};

using OptionRewrite = void (*)(OptionEditor&);
using ByteRewrite = std::vector<Stray> (*)(std::string& text);
using SourceRewrite = void (*)(Editor&);

enum class Stage : std::uint8_t {
  Options,
  /// On each file as it is read.
  Bytes,
  /// On a tree with errors, again and again until nothing changes.
  Mend,
  /// Once, on a tree without errors.
  Lower
};

struct Rewrite {
  Stage stage;
  std::string_view name;
  std::variant<OptionRewrite, ByteRewrite, SourceRewrite> action;
  std::string_view summary;
};

/// Every rewrite, in the order in which they run.
std::span<const Rewrite> pipeline();

NameSet rewriteNames();

#define REWRITE(stage, name, function, summary) stage##Function function;
using OptionsFunction = std::remove_pointer_t<OptionRewrite>;
using BytesFunction = std::remove_pointer_t<ByteRewrite>;
using MendFunction = std::remove_pointer_t<SourceRewrite>;
using LowerFunction = MendFunction;
#include "rewrites/pipeline.def"
#undef REWRITE

} // namespace clmend
