// Drivers disagree on quotes in build options, and one crashes on them. What a quoted option says
// is put into the source instead.
#include "rewrites/registry.h"

namespace clmend {

void unquoteOptions(OptionEditor& editor) {
  const auto isQuoted = [](const BuildOptions::Option& option) {
    return !option.value.empty() && (option.spelling.find_first_of("\"\\") != std::string::npos ||
                                     contains(option.value, " "));
  };
  // Ahead of time the options stay the host's business.
  if (!editor.controlsOptions || std::ranges::none_of(editor.options.options, isQuoted))
    return;

  NameSet moved;
  std::erase_if(editor.options.options, [&](const BuildOptions::Option& option) {
    if (option.flag == "-I" ? !isQuoted(option)
                            : !isQuoted(option) && !moved.contains(option.macroName()))
      return false;
    if (option.flag == "-I")
      editor.dropsIncludePath = true;
    else
      editor.definitions += "#undef " + *moved.insert(option.macroName()).first + "\n";
    if (option.flag == "-D")
      editor.definitions += "#define " + option.definition() + "\n";
    editor.warnings.push_back("moved the build option " + option.spelling + " into the source");
    return true;
  });
}

} // namespace clmend
