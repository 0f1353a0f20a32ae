// The command line.
#include "cli/common.h"
#include "device/dispatch.h"

#include <CLI/CLI.hpp>

namespace clmend {
namespace {

void addChoices(CLI::App& command, Choices& choices, const std::string& targetHelp) {
  const auto addNames = [&](const char* flag, NameSet& names, const char* variable,
                            const char* help) {
    command
        .add_option_function<std::vector<std::string>>(
            flag, [&names](const auto& given) { names.insert(given.begin(), given.end()); }, help)
        ->type_name("R,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->envname(variable);
  };
  command.add_option("--target", choices.targets, targetHelp)
      ->type_name("T")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->envname("CLMEND_TARGET");
  addNames("--enable", choices.enable, "CLMEND_ENABLE", "Force these rewrites");
  addNames("--disable", choices.disable, "CLMEND_DISABLE", "Switch off these rewrites or quirks");
}

int runCommandLine(std::vector<std::string> words) {
  // What follows "--" is the program or the build options, and is none of the parser's business.
  const auto dashes = std::ranges::find(words, "--");
  const std::vector<std::string> tail(dashes == words.end() ? dashes : dashes + 1, words.end());
  words.erase(dashes, words.end());

  CLI::App app("Runs OpenCL kernels written for one device on any other.", "clmend");
  app.set_version_flag("--version", "clmend " CLMEND_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Examples:\n"
      "  clmend run -- ./my-program                 adapt an unchanged program to the device\n"
      "  clmend rewrite k.cl -o out.cl -- -DN=4     rewrite a kernel for OpenCL 1.2\n"
      "  clmend run --target no-images -- ./app     try the fallback on your own device");
  int status = Done;

  RewriteCommand rewrite;
  CLI::App* command =
      app.add_subcommand("rewrite", "Rewrite OpenCL C for a target; build options follow '--'");
  command
      ->add_option("FILE", rewrite.files,
                   "The source; several files are concatenated, and '-' is standard input")
      ->required();
  command->add_option("-o,--output", rewrite.output, "Write here instead of to standard output")
      ->type_name("OUT");
  addChoices(*command, rewrite.choices,
             "A built-in name, a profile's file or device:N; cl1.2 by default");
  command->callback([&] {
    checkNames(rewrite.choices);
    if (rewrite.choices.targets.empty())
      rewrite.choices.targets = {"cl1.2"};
    rewrite.buildOptions = tail;
    status = rewrite.run();
  });

  RunCommand run;
  command = app.add_subcommand(
      "run", "Run the program that follows '--', with its kernels adapted to the device");
  addChoices(*command, run.choices, "Also do without whatever this target lacks");
  command->add_option("--dump", run.dumpFolder, "Write what was rewritten, and why, to this folder")
      ->type_name("DIR");
  command->add_flag("--as-gpu", run.asGpu, "Offer a CPU device to a program that demands a GPU");
  command->prefix_command();
  command->callback([&, command] {
    checkNames(run.choices);
    run.program = command->remaining();
    if (!run.program.empty() && run.program[0].starts_with('-'))
      throw Error("unknown option '" + run.program[0] + "' (see 'clmend run --help')");
    run.program.insert(run.program.end(), tail.begin(), tail.end());
    status = run.run();
  });

  bool asJson = false;
  command = app.add_subcommand("devices",
                               "Show each device's capabilities as native, supplied or missing");
  command->add_flag("--json", asJson, "Print JSON");
  command->callback([&] { status = listDevices(asJson); });

  size_t device = 0;
  std::string output;
  command =
      app.add_subcommand("profile", "Record a device's profile, for use as a target elsewhere");
  command->add_option("--device", device, "Its number in 'clmend devices'")->type_name("N");
  command->add_option("-o,--output", output, "Write here instead of to standard output")
      ->type_name("FILE");
  command->callback([&] { status = writeProfile(device, output); });

  app.add_subcommand("list", "List the rewrites and the quirks")->callback([&] {
    status = listRewrites();
  });

  std::string action;
  command = app.add_subcommand("cache", "Show the cache, or empty it");
  command->add_option("ACTION", action, "'clear' empties it")->check(CLI::IsMember({"clear"}));
  command->callback([&] { status = showCache(!action.empty()); });

  app.add_subcommand("serve")->group("")->callback([&] { status = serveJob(); });
  app.add_subcommand("probe")->group("")->callback([&] { status = serveProbe(); });

  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Done : BadUsage;
  }
  if (!app.get_subcommands().empty())
    return status;
  printError(app.help());
  return BadUsage;
}

} // namespace
} // namespace clmend

int main(int argc, char** argv) {
  using namespace clmend;
  try {
    return runCommandLine({argv + 1, argv + argc});
  } catch (const Failure& failure) {
    std::fprintf(stderr, "clmend: error: the OpenCL driver answered with status %d\n",
                 failure.code);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "clmend: error: %s\n", error.what());
  }
  return BadUsage;
}
