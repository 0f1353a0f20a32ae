#include "frontend/intel_sub_groups.h"

#include "frontend/builtin_names.h"
#include "support/text.h"

#include <llvm/ADT/StringRef.h>

namespace clmend {
namespace {

std::string prototype(const std::string& result, llvm::StringRef name,
                      const std::string& parameters) {
  return result + " __attribute__((overloadable)) " + name.str() + "(" + parameters + ");\n";
}

std::string shufflePrototypes(llvm::StringRef name, bool hasHalf) {
  const bool takesTwo = name.ends_with("_up") || name.ends_with("_down");
  std::vector<std::string> types = {"long", "ulong", "double"};
  if (hasHalf)
    types.emplace_back("half");
  for (const std::string element : {"char", "uchar", "short", "ushort", "int", "uint", "float"})
    for (const char* lanes : {"", "2", "3", "4", "8", "16"})
      types.push_back(element + lanes);
  std::string text;
  for (const std::string& type : types)
    text += prototype(type, name, type + (takesTwo ? ", " + type : "") + ", uint");
  return text;
}

std::string blockPrototypes(llvm::StringRef name) {
  const llvm::StringRef stem = name.rtrim("0123456789");
  const std::string element = stem.ends_with("_uc")   ? "uchar"
                              : stem.ends_with("_us") ? "ushort"
                              : stem.ends_with("_ul") ? "ulong"
                                                      : "uint";
  const std::string block = element + name.substr(stem.size()).str();
  const bool reads = name.contains("_read");
  const std::string pointer = (reads ? " const " : " ") + element + "*";
  const std::string image = reads ? "read_only image2d_t, int2" : "write_only image2d_t, int2";
  std::string text;
  for (const std::string& place : {"__global" + pointer, "__local" + pointer, image})
    text += reads ? prototype(block, name, place) : prototype("void", name, place + ", " + block);
  return text;
}

} // namespace

std::string intelSubGroupPrototypes(const Tokens& tokens, bool hasHalf) {
  NameSet names;
  for (const Token& token : tokens)
    if (token.text.starts_with("intel_sub_group_") && isBuiltinFunction(token.text))
      names.insert(token.text);
  std::string text;
  for (const std::string& name : names)
    if (name.starts_with("intel_sub_group_shuffle"))
      text += shufflePrototypes(name, hasHalf);
    else if (name.starts_with("intel_sub_group_block_"))
      text += blockPrototypes(name);
  return hasHalf && !text.empty() ? "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + text : text;
}

} // namespace clmend
