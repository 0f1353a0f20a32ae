// The C API with std::string and exceptions, for C++11 and later. Programs that these functions
// return are the caller's to release.
#pragma once

#include <clmend/clmend.h>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace clmend {

class Exception : public std::runtime_error {
public:
  Exception(cl_int code, const std::string& log)
      : std::runtime_error(clmend_error_name(code) + (log.empty() ? log : ": " + log)),
        code_(code) {}

  cl_int code() const { return code_; }

private:
  cl_int code_;
};

/// What was rewritten in a program, and why.
struct Report {
  std::string target;
  std::vector<std::string> rewrites;
  std::string diagnostics;
};

namespace detail {

inline std::string take(char* text) {
  const std::unique_ptr<char, void (*)(char*)> owner(text, clmend_free);
  return text ? text : "";
}

template <typename Function, typename... Arguments>
auto call(Function function, Arguments... arguments) -> decltype(function(arguments..., nullptr)) {
  cl_int status = CL_SUCCESS;
  const auto result = function(arguments..., &status);
  if (status != CL_SUCCESS)
    throw Exception(status, "");
  return result;
}

template <typename Function, typename... Arguments>
cl_program build(Function function, Arguments... arguments) {
  char* log = nullptr;
  cl_int status = CL_SUCCESS;
  cl_program program = function(arguments..., &log, &status);
  const std::string text = take(log);
  if (status != CL_SUCCESS)
    throw Exception(status, text);
  return program;
}

} // namespace detail

inline std::string profile(cl_device_id device) {
  return detail::take(detail::call(clmend_device_profile, device));
}

inline clmend_support support(cl_device_id device, const std::string& capability) {
  return detail::call(clmend_device_support, device, capability.c_str());
}

inline cl_program buildSource(cl_context context, cl_device_id device, const std::string& source,
                              const std::string& options = "") {
  return detail::build(clmend_build_source, context, device, source.c_str(), options.c_str());
}

inline cl_program buildBundle(cl_context context, cl_device_id device, const clmend_bundle& bundle,
                              const std::string& options = "") {
  return detail::build(clmend_build_bundle, context, device, &bundle, options.c_str());
}

inline cl_program buildBundleFile(cl_context context, cl_device_id device, const std::string& path,
                                  const std::string& options = "") {
  return detail::build(clmend_build_bundle_file, context, device, path.c_str(), options.c_str());
}

inline Report reportOn(cl_program program) {
  const auto info = [&](clmend_info what) {
    return detail::take(detail::call(clmend_program_info, program, what));
  };
  Report report{info(CLMEND_INFO_TARGET), {}, info(CLMEND_INFO_DIAGNOSTICS)};
  std::istringstream names(info(CLMEND_INFO_REWRITES));
  for (std::string name; std::getline(names, name, ',');)
    report.rewrites.push_back(name);
  return report;
}

} // namespace clmend
