#include "cli/manual.h"

#include "cli/common.h"
#include "cli/descriptions.h"
#include "cli/help_topics.h"
#include "model/cures.h"
#include "model/features.h"
#include "support/error.h"

#include <CLI/CLI.hpp>

namespace clmend {
namespace {

/// One line of text, which roff will take literally.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text)
    line += letter == '\\'   ? "\\e"
            : letter == '-'  ? "\\-"
            : letter == '\'' ? "\\(aq"
            : letter == '~'  ? "\\(ti"
                             : std::string(1, letter);
  return line + "\n";
}

std::string roffEntry(std::string_view term, std::string_view meaning) {
  return ".TP\n.B " + roff(term) + roff(std::string(meaning) + ".");
}

/// The indented lines of a footer, up to its first gap.
std::string roffExamples(const CLI::App& command) {
  const std::string footer = command.get_footer();
  std::string text = ".PP\n.EX\n";
  for (const std::string& line : split(footer.substr(0, footer.find("\n\n")), "\n"))
    if (line.starts_with("  "))
      text += roff(line.substr(2, line.find("  ", 2) - 2));
  return text + ".EE\n";
}

std::string roffFlags(const CLI::App& command) {
  std::string text;
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr() && command.get_parent())
      continue;
    const bool takesValue = option->nonpositional() && option->get_expected_min() > 0;
    const std::string names =
        join(split(option->get_name(option->get_positional(), true), ","), ", ");
    text += roffEntry(takesValue ? names + " " + option->get_type_name() : names,
                      option->get_description());
  }
  return text;
}

std::string synopsisOf(const CLI::App& command) {
  std::string text = "clmend " + command.get_name();
  if (std::ranges::count_if(command.get_options(), &CLI::Option::nonpositional) > 1)
    text += " [FLAGS]";
  for (const CLI::Option* option : command.get_options())
    if (option->get_positional()) {
      const std::string operand =
          option->get_name(true) + (option->get_items_expected_max() > 1 ? "..." : "");
      text += option->get_required() ? " " + operand : " [" + operand + "]";
    }
  return contains(command.get_description(), "'--'") ? text + " [-- ...]" : text;
}

std::string markdownRow(std::initializer_list<std::string_view> cells) {
  return "| " + join(cells, " | ") + " |\n";
}

std::string markdownHead(std::initializer_list<std::string_view> titles) {
  return markdownRow(titles) + "|" +
         join(std::vector<std::string_view>(titles.size(), "---"), "|") + "|\n";
}

std::string markdownCode(std::string_view text) { return "`" + std::string(text) + "`"; }

std::string linkTo(const Rewrite& rewrite) {
  return "[" + std::string(rewrite.name) + "](#" + std::string(rewrite.name) + ")";
}

std::string rewriteTable() {
  constexpr std::array stages = {"Options", "Bytes", "Mend", "Prune", "Lower"};
  std::string table = markdownHead({"Rewrite", "Stage", "Does"});
  for (const Rewrite& rewrite : knownRewrites())
    table += markdownRow(
        {linkTo(rewrite), stages[static_cast<size_t>(rewrite.stage)], summaryOf(rewrite)});
  return table;
}

std::string featureTable() {
  std::string table = markdownHead({"Feature", "Name", "Supplied by"});
  for (const Feature& feature : knownFeatures()) {
    std::vector<std::string> suppliers;
    for (const Rewrite& rewrite : knownRewrites())
      if (rewrite.canSupply(feature.name))
        suppliers.push_back(linkTo(rewrite) +
                            (rewrite.policy == Policy::OptIn ? ", if enabled" : ""));
    table += markdownRow({feature.description, markdownCode(feature.name),
                          suppliers.empty() ? "none" : join(suppliers, "; ")});
  }
  return table;
}

std::string cureTable() {
  std::string table = markdownHead({"Cure", "When", "Remedy"});
  for (const Cure& cure : knownCures())
    table += markdownRow({markdownCode(cure.name), cure.cause, cure.remedy});
  return table;
}

std::string quirkTable() {
  std::string table = markdownHead({"Name", "Seen on", "The driver", "clmend", "Applies to"});
  for (const Quirk& quirk : knownQuirks())
    table += markdownRow({markdownCode(quirk.name), sightingsOf(quirk), quirk.fault,
                          remedyOf(quirk), reachOf(quirk)});
  return table;
}

} // namespace

std::string manPage(const CLI::App& program) {
  const auto commands = program.get_subcommands(
      [](const CLI::App* command) { return !command->get_group().empty(); });
  std::string page =
      ".TH CLMEND 1 \"\" \"clmend " CLMEND_VERSION "\" \"User Commands\"\n.SH NAME\n"
      "clmend \\- run OpenCL kernels written for one device on any other\n.SH SYNOPSIS\n.nf\n";
  for (const CLI::App* command : commands)
    page += roff(synopsisOf(*command));
  page += ".fi\n.SH DESCRIPTION\n" + roff(program.get_description()) + roffExamples(program) +
          roffFlags(program) + ".SH COMMANDS\n";
  for (const CLI::App* command : commands)
    page += ".SS " + roff(synopsisOf(*command)) + roff(command->get_description() + ".") +
            roffFlags(*command) + roffExamples(*command);
  page += ".SH REWRITES\n";
  for (const Rewrite& rewrite : knownRewrites())
    page += roffEntry(rewrite.name, summaryOf(rewrite));
  page += ".SH ENVIRONMENT\n";
  for (const auto& [term, meaning] : help::variables)
    page += roffEntry(term, meaning);
  page += ".SH EXIT STATUS\n";
  for (const auto& [term, meaning] : help::exitStatuses)
    page += roffEntry(term, meaning);
  return page + ".SH SEE ALSO\n.BR clinfo (1),\nand the manual in\n.I share/doc/clmend\nunder "
                "clmend's prefix.\n";
}

std::string helpTopics() {
  const auto list = [](std::span<const help::Entry> entries) {
    std::string text;
    for (const auto& [term, meaning] : entries)
      text.append("\n  " + padded(term, 18)).append(meaning);
    return text;
  };
  return "Variables:" + list(help::variables) + "\n\nExit status:" + list(help::exitStatuses);
}

std::string manualTable(const std::string& name) {
  if (name == "rewrites")
    return rewriteTable();
  if (name == "features")
    return featureTable();
  if (name == "cures")
    return cureTable();
  if (name == "quirks")
    return quirkTable();
  throw Error("the manual has no table '" + name + "'");
}

} // namespace clmend
