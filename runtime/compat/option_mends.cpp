// The rewrites of options, for the calls that the rewriter has no part in: a link, a build from a
// binary, and one of source that it cannot read.
#include "compat/calls.h"
#include "compat/platform.h"
#include "icd/owned.h"
#include "icd/wrap.h"
#include "model/relaxed_math.h"
#include "model/rewrites.h"
#include "model/settings.h"
#include "model/vendor_options.h"

namespace clmend {
namespace {

/// Whether a link that ended with `status` might succeed without the option, and mean the same.
bool mayHaveFailed(const BuildOptions::Option& option, cl_int status) {
  if (status == CL_INVALID_LINKER_OPTIONS || status == CL_INVALID_BUILD_OPTIONS)
    return isVendorOption(option.flag) || isLinkersLicence(option.flag);
  return status == CL_LINK_PROGRAM_FAILURE && isVendorOption(option.flag);
}

/// The driver may know them, so it is first given them all.
constexpr auto linkWithoutVendorOptions = [](auto next, cl_context context, cl_uint count,
                                             const cl_device_id* devices, const char* options,
                                             cl_uint inputCount, const cl_program* inputs,
                                             auto notify, void* data, cl_int* status) {
  const auto link = [&](const char* text, cl_int* code) {
    return next(context, count, devices, text, inputCount, inputs, notify, data, code);
  };
  cl_int code = CL_SUCCESS;
  Owned<cl_program> program(link(options, &code));
  if (code != CL_SUCCESS && options && !notify)
    guarded([&] {
      BuildOptions kept = BuildOptions::parse(options);
      if (std::erase_if(kept.options, [&](auto& option) { return mayHaveFailed(option, code); }))
        program.reset(link(kept.text().c_str(), &code));
    });
  if (status)
    *status = code;
  return program.release();
};

template <bool isLink>
constexpr auto buildKeepingNans = [](auto next, auto owner, cl_uint count,
                                     const cl_device_id* devices, const char* options,
                                     auto... rest) {
  std::string text;
  guarded([&] {
    BuildOptions kept = BuildOptions::parse(options ? options : "");
    if (!dropFiniteMath(kept, isLink).empty())
      options = (text = kept.text()).c_str();
  });
  return next(owner, count, devices, options, rest...);
};

} // namespace

void installOptionMends(Api& calls) {
  if (!settings().disable.contains(rewrite::dropVendorOptions))
    wrap<&Api::clLinkProgram>(calls, linkWithoutVendorOptions);
  if (!settings().enables(rewrite::keepNans))
    return;
  wrap<&Api::clBuildProgram>(calls, buildKeepingNans<false>);
  wrap<&Api::clCompileProgram>(calls, buildKeepingNans<false>);
  wrap<&Api::clLinkProgram>(calls, buildKeepingNans<true>);
}

} // namespace clmend
