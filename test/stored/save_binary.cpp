// save-binary build|link SOURCE OPTIONS: writes the program's binary to standard output.
#include "files.hpp"
#include "support/binary.hpp"

#include <iostream>

int main(int count, char** arguments) try {
  using namespace host;
  if (count != 4)
    throw std::runtime_error("usage: save-binary build|link SOURCE OPTIONS");
  const Workbench bench;
  ProgramHandle program = bench.createProgram(readFile(arguments[2]));
  if (std::string_view(arguments[1]) == "link") {
    cl_program unit = program;
    check(clCompileProgram(unit, 0, nullptr, arguments[3], 0, nullptr, nullptr, nullptr, nullptr));
    program = clLinkProgram(bench.context, 0, nullptr, "", 1, &unit, nullptr, nullptr, Checked());
  } else {
    bench.build(program, arguments[3]);
  }
  const Bytes binary = binariesOf(program).front();
  std::cout << std::string(binary.begin(), binary.end());
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
