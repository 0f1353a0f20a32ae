#pragma once

#include <functional>
#include <string>
#include <vector>

namespace clmend {

/// A library function that does the same to each lane of its vectors. These are generated as they
/// are needed: with all widths of all operations, a driver would compile far more than it runs.
struct Lanewise {
  using Operands = std::vector<std::string>;

  /// It must decide all the rest.
  std::string name;
  /// Types such as "double4" and "int". Only the last may be a pointer, for a second result.
  std::string result;
  std::vector<std::string> parameters;
  /// One lane of the result, from one lane of each parameter.
  std::function<std::string(const Operands&)> lane;
  /// A lane gives 1 for true, which in a vector is -1.
  bool isTest = false;

  /// Adds it to the library, and returns its name.
  std::string define() const;
};

/// "f(a, b)".
std::string callText(const std::string& function, const Lanewise::Operands& operands);

} // namespace clmend
