// The C API of include/clmend/clmend.h.
#include "clmend/clmend.h"
#include "device/device.h"
#include "device/query.h"
#include "doors/attachment.h"
#include "icd/info.h"
#include "model/profile_json.h"
#include "model/provision.h"
#include "model/settings.h"
#include "programs/building.h"
#include "support/files.h"

#include <algorithm>

using namespace clmend;

namespace {

char* copyForCaller(const std::string& text) {
  char* copy = strdup(text.c_str());
  require(copy, CL_OUT_OF_HOST_MEMORY);
  return copy;
}

Profile targetOf(cl_device_id handle) {
  adaptedCalls();
  require(handle, CL_INVALID_DEVICE);
  return Device::of(handle).target();
}

struct ReleaseAdapted {
  void operator()(cl_program program) const { adaptedCalls().clReleaseProgram(program); }
};
using HostProgram = std::unique_ptr<std::remove_pointer_t<cl_program>, ReleaseAdapted>;

/// One call of a clmend_build function. It ends with a program, or a Failure and a log.
class Builder {
public:
  Builder(cl_context context, cl_device_id device, const char* options)
      : context_(context), options_(options ? options : "") {
    adaptedCalls();
    require(context, CL_INVALID_CONTEXT);
    devices_ = devicesOf(context);
    if (device) {
      require(std::ranges::count(devices_, device) > 0, CL_INVALID_DEVICE);
      devices_ = {device};
    }
  }

  cl_program build(const char* source, const Bundle::Variant* variant, std::string& log) const {
    HostProgram program(
        create(adaptedCalls().clCreateProgramWithSource, context_, 1, &source, nullptr));
    const cl_int status = buildFromSource(*Programs::get().find(program.get()),
                                          {program.get(), devices_, options_, {}, variant});
    log.clear();
    for (cl_device_id device : devices_)
      log += askText(adaptedCalls().clGetProgramBuildInfo, program.get(), device,
                     CL_PROGRAM_BUILD_LOG);
    check(status);
    return isAttached() ? program.release() : driversProgram(program.get());
  }

  cl_program build(const Bundle& bundle, std::string& log) const {
    std::string reasons;
    for (const Bundle::Variant* variant : bundle.byPreference()) {
      std::string reason = shortfall(*variant);
      cl_program program = nullptr;
      if (reason.empty()) {
        const cl_int status =
            guarded([&] { program = build(variant->source.c_str(), variant, log); });
        if (program)
          return program;
        reason =
            dialectShortfall(*variant) + "the build ends with " + errorName(status) + "\n" + log;
      }
      reasons += "\n  for " + variant->target + ": " + reason;
    }
    log = "no variant of " + bundle.name + " suits " + Device::of(devices_[0]).queried().name +
          reasons + "\n";
    throw Failure{CL_BUILD_PROGRAM_FAILURE};
  }

private:
  std::string shortfall(const Bundle::Variant& variant) const {
    if (!isAttached() && Manifest::find(variant.source))
      return std::string(needsLinking);
    for (cl_device_id device : devices_)
      if (const std::string unmet = variant.needs.unmetBy(Device::of(device).usable());
          !unmet.empty())
        return "the device " + unmet;
    return "";
  }

  std::string dialectShortfall(const Bundle::Variant& variant) const {
    const std::set<int>& dialects = Device::of(devices_[0]).usable().dialects;
    return dialects.lower_bound(variant.needs.dialect) == dialects.end()
               ? "the device lacks OpenCL C " + versionText(variant.needs.dialect) + ", and "
               : "";
  }

  /// For a host that calls the loader directly, and so must be given the code itself.
  static cl_program driversProgram(cl_program handle) {
    const std::shared_ptr<Build> build = buildOf(handle);
    if (build->recipe.form)
      throw Error(std::string(needsLinking));
    cl_program code = codeOf(handle, build);
    check(driver().clRetainProgram(code));
    // Its release will go unseen, so the record that clmend_program_info reads holds no object.
    auto record = std::make_shared<Program>();
    auto reportOnly = std::make_shared<Build>();
    reportOnly->devices = build->devices;
    reportOnly->report = build->report;
    record->addBuild(std::move(reportOnly));
    Programs::get().add(code, std::move(record));
    if (code == handle)
      Programs::get().retain(code);
    return code;
  }

  static constexpr std::string_view needsLinking =
      "it needs emulated images, but the program's OpenCL calls do not pass through clmend; link "
      "clmend in place of the OpenCL loader, or before it";

  cl_context context_;
  std::string options_;
  std::vector<cl_device_id> devices_;
};

/// Runs `build(log)`, and hands the caller its log and its status.
template <typename Body>
cl_program logged(char** log, cl_int* status, Body build) {
  std::string text;
  cl_program program = guarded(status, [&] {
    try {
      return build(text);
    } catch (const Error& error) {
      text = std::string(error.what()) + "\n";
      throw Failure{CL_INVALID_VALUE};
    }
  });
  if (log)
    *log = strdup(text.c_str());
  return program;
}

} // namespace

const char* clmend_version(void) { return CLMEND_VERSION; }

const char* clmend_error_name(cl_int code) { return errorName(code); }

char* clmend_device_profile(cl_device_id device, cl_int* status) {
  return guarded(status, [&] { return copyForCaller(profileToJson(targetOf(device))); });
}

clmend_support clmend_device_support(cl_device_id device, const char* capability, cl_int* status) {
  clmend_support support = CLMEND_MISSING;
  const cl_int code = guarded([&] {
    require(capability, CL_INVALID_VALUE);
    try {
      checkCapabilityName(capability);
    } catch (const Error& error) {
      failWith(CL_INVALID_VALUE, error.what());
    }
    const Profile target = targetOf(device);
    const Provision provision = findFeature(capability)
                                    ? Provisions(target, settings().disable).of(capability)
                                    : Provision();
    // A host that asks for an extension may use its pragma and its calls, so no alias will do.
    if (target.has(capability) ||
        (provision.isNative && !std::string_view(capability).starts_with("cl")))
      support = CLMEND_NATIVE;
    else if (provision.supplier)
      support = CLMEND_SUPPLIED;
  });
  if (status)
    *status = code;
  return support;
}

cl_program clmend_build_source(cl_context context, cl_device_id device, const char* source,
                               const char* options, char** log, cl_int* status) {
  return logged(log, status, [&](std::string& text) {
    require(source, CL_INVALID_VALUE);
    return Builder(context, device, options).build(source, nullptr, text);
  });
}

cl_program clmend_build_bundle(cl_context context, cl_device_id device, const clmend_bundle* bundle,
                               const char* options, char** log, cl_int* status) {
  return logged(log, status, [&](std::string& text) {
    require(bundle && bundle->data, CL_INVALID_VALUE);
    return Builder(context, device, options)
        .build(Bundle::open({static_cast<const char*>(bundle->data), bundle->size}), text);
  });
}

cl_program clmend_build_bundle_file(cl_context context, cl_device_id device, const char* path,
                                    const char* options, char** log, cl_int* status) {
  return logged(log, status, [&](std::string& text) {
    require(path, CL_INVALID_VALUE);
    return Builder(context, device, options).build(Bundle::open(readFile(path)), text);
  });
}

char* clmend_program_info(cl_program program, clmend_info what, cl_int* status) {
  return guarded(status, [&] {
    const std::shared_ptr<Build> build = buildOf(program);
    require(build != nullptr, CL_INVALID_PROGRAM);
    switch (what) {
    case CLMEND_INFO_TARGET:
      return copyForCaller(build->report.target);
    case CLMEND_INFO_REWRITES:
      return copyForCaller(join(build->report.rewrites, ","));
    case CLMEND_INFO_DIAGNOSTICS:
      return copyForCaller(build->report.diagnostics);
    }
    throw Failure{CL_INVALID_VALUE};
  });
}

void clmend_free(char* text) { std::free(text); }
