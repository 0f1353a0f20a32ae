#include "programs/binaries.h"

#include "model/build_options.h"
#include "model/vendor_options.h"
#include "programs/envelope.h"

#include <algorithm>

namespace clmend {
namespace {

Owned<cl_program> loadBinaries(cl_context context, const std::vector<const LoadedBinary*>& binaries,
                               cl_int* statuses = nullptr) {
  std::vector<cl_device_id> devices;
  std::vector<size_t> sizes;
  std::vector<const unsigned char*> bytes;
  for (const LoadedBinary* binary : binaries) {
    devices.push_back(binary->device);
    sizes.push_back(binary->bytes.size());
    bytes.push_back(reinterpret_cast<const unsigned char*>(binary->bytes.data()));
  }
  return Owned<cl_program>(create(driver().clCreateProgramWithBinary, context, devices.size(),
                                  devices.data(), sizes.data(), bytes.data(), statuses));
}

/// The binaries for a request: each device's own, or else those of its root or its sub-devices.
std::vector<const LoadedBinary*> binariesFor(const Program& program,
                                             const std::vector<cl_device_id>& devices) {
  const std::vector<LoadedBinary>& all = program.binaries();
  std::vector<const LoadedBinary*> chosen;
  for (cl_device_id device : devices) {
    const bool hasOwn = std::ranges::count(all, device, &LoadedBinary::device) > 0;
    for (const LoadedBinary& binary : all)
      if ((hasOwn ? binary.device == device : &Device::of(binary.device) == &Device::of(device)) &&
          std::ranges::count(chosen, &binary) == 0)
        chosen.push_back(&binary);
  }
  return chosen;
}

/// Binaries that are the driver's own are one program to it, wherever they came from.
bool canShareBuild(const Recipe& first, const Recipe& second) {
  return first == second || (first.units.empty() && second.units.empty());
}

/// One Build for each recipe, since the binaries may come from builds with different options.
Builds buildsByRecipe(cl_context context, const std::vector<const LoadedBinary*>& binaries) {
  Builds builds;
  for (const LoadedBinary* binary : binaries) {
    auto same = std::ranges::find_if(
        builds, [&](const auto& build) { return canShareBuild(build->recipe, binary->recipe); });
    if (same == builds.end()) {
      same = builds.insert(same, std::make_shared<Build>());
      (*same)->context = context;
      (*same)->recipe = binary->recipe;
    }
    if ((*same)->recipe.origin != binary->recipe.origin)
      (*same)->recipe.origin = {};
    (*same)->devices.push_back(binary->device);
  }
  return builds;
}

/// Hosts repeat the options that the source was built with, which may have needed mending.
std::string optionsAfterMending(const std::string& text) {
  BuildOptions options = BuildOptions::parse(text);
  const size_t dropped = std::erase_if(options.options, [](const BuildOptions::Option& option) {
    return !option.value.empty() || isVendorOption(option.flag) ||
           option.flag.starts_with("-cl-std=");
  });
  return dropped > 0 ? options.text() : text;
}

/// The host's own program takes only a first build of all its binaries, because of the quirks
/// binary-rebuild-aborts and forgotten-devices.
cl_int submitBinaries(Program& program, BuildRequest request, Build& build, bool isWhole) {
  request.devices = build.devices;
  const auto submit = [&](const std::string& options) {
    if (!isWhole || program.hasSubmittedBinaries) {
      require(program.plainKernels == 0, CL_INVALID_OPERATION);
      build.shadow = loadBinaries(build.context, binariesFor(program, build.devices));
    }
    program.hasSubmittedBinaries |= !build.shadow;
    return request.submit(build.shadow ? build.shadow.get() : request.handle,
                          options + Device::of(build.devices[0]).quirkOptions());
  };
  const std::string mended = optionsAfterMending(request.options);
  if (mended == request.options || contains(request.options, "\""))
    return submit(mended);
  const cl_int status = submit(request.options);
  return status == CL_SUCCESS || isRejection(status) ? status : submit(mended);
}

std::string sealedIfLowered(std::string binary, const std::shared_ptr<Build>& build) {
  if (binary.empty() || !build || !build->recipe.needsRuntime())
    return binary;
  return Envelope{std::move(binary), build->recipe}.seal();
}

/// `binaries` is the host's list, which has just been filled.
void rememberOrigins(cl_program handle, char* const* binaries, const std::vector<size_t>& sizes) {
  const std::vector<cl_device_id> devices = devicesOf(handle);
  for (size_t index = 0; index < devices.size() && sizes.size() == devices.size(); ++index)
    if (const auto build = buildOf(handle, devices[index]);
        build && binaries[index] && !build->recipe.needsRuntime())
      rememberOrigin({binaries[index], sizes[index]}, build->recipe.origin);
}

} // namespace

cl_program createWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                            const size_t* lengths, const unsigned char** binaries,
                            cl_int* binaryStatus) {
  if (count == 0 || !devices || !lengths || !binaries)
    return create(driver().clCreateProgramWithBinary, context, count, devices, lengths, binaries,
                  binaryStatus);

  std::vector<LoadedBinary> loaded;
  std::vector<cl_int> statuses(count, CL_SUCCESS);
  for (cl_uint index = 0; index < count; ++index) {
    LoadedBinary& binary = loaded.emplace_back(LoadedBinary{devices[index], {}, {}});
    if (binaries[index])
      binary.bytes.assign(reinterpret_cast<const char*>(binaries[index]), lengths[index]);
    try {
      if (std::optional<Envelope> envelope = Envelope::open(binary.bytes))
        binary = {devices[index], std::move(envelope->binary), std::move(envelope->recipe)};
      else
        binary.recipe.origin = recallOrigin(binary.bytes);
    } catch (const Error& error) {
      report(error.what());
      statuses[index] = CL_INVALID_BINARY;
    }
  }
  if (std::ranges::count(statuses, CL_INVALID_BINARY) > 0) {
    if (binaryStatus)
      std::ranges::copy(statuses, binaryStatus);
    throw Failure{CL_INVALID_BINARY};
  }

  auto record = std::make_shared<Program>(std::move(loaded));
  std::vector<const LoadedBinary*> all;
  for (const LoadedBinary& binary : record->binaries())
    all.push_back(&binary);
  Owned<cl_program> program = loadBinaries(context, all, binaryStatus);
  for (std::shared_ptr<Build>& build : buildsByRecipe(context, all))
    record->addBuild(std::move(build));
  Programs::get().add(program.get(), std::move(record));
  return program.release();
}

cl_int buildFromBinary(Program& program, const BuildRequest& request) {
  if (program.binaries().empty()) { // It was linked.
    require(!program.isSplit(), CL_INVALID_OPERATION);
    return request.submit(request.handle, request.options);
  }

  const std::scoped_lock lock(program.building);
  require(program.attachedKernels == 0, CL_INVALID_OPERATION);
  auto* context = ask<cl_context>(driver().clGetProgramInfo, request.handle, CL_PROGRAM_CONTEXT);
  const Builds builds = buildsByRecipe(context, binariesFor(program, request.devices));
  cl_int result = builds.empty() ? CL_INVALID_BINARY : CL_SUCCESS;
  for (const std::shared_ptr<Build>& build : builds) {
    build->hostOptions = request.options;
    const cl_int status = submitBinaries(program, request, *build,
                                         build->devices.size() == program.binaries().size());
    if (isRejection(status))
      return status;
    build->conclude(status);
    program.addBuild(build);
    result = result == CL_SUCCESS ? status : result;
  }
  return result;
}

std::string driversBinary(cl_program handle, cl_device_id device) {
  const auto program = Programs::get().find(handle);
  const auto build = buildOf(handle, device);
  if (build && build->outcome == Build::Outcome::OnlyLoaded) {
    const auto loaded = binariesFor(*program, {device});
    return loaded.empty() ? "" : loaded[0]->bytes;
  }
  if (program && (!build || build->outcome == Build::Outcome::Failed))
    return "";
  cl_program code = codeOf(handle, build);
  std::vector<std::string> binaries = binariesOf(code);
  std::vector<cl_device_id> devices = devicesOf(code);
  if (build && binaries.size() != devices.size())
    devices = build->devices; // The quirk forgotten-devices.
  const std::optional<size_t> position = positionOf(device, devices);
  return position && *position < binaries.size() ? std::move(binaries[*position]) : "";
}

cl_int replyBinaries(cl_program handle, cl_program_info name, const Reply& reply) {
  const auto program = Programs::get().find(handle);
  const Builds builds = program ? program->builds() : Builds();
  if (std::ranges::none_of(builds, &Build::isAdapted)) {
    check(reply.from(driver().clGetProgramInfo, handle, name));
    if (name == CL_PROGRAM_BINARIES && reply.destination && !builds.empty())
      rememberOrigins(handle, static_cast<char**>(reply.destination),
                      askList<size_t>(driver().clGetProgramInfo, handle, CL_PROGRAM_BINARY_SIZES));
    return CL_SUCCESS;
  }

  const std::vector<cl_device_id> devices = devicesOf(handle);
  std::vector<std::string> binaries;
  if (builds.size() == 1 && builds[0]->devices == devices)
    for (std::string& binary : binariesOf(codeOf(handle, builds[0])))
      binaries.push_back(sealedIfLowered(std::move(binary), builds[0]));
  else
    for (cl_device_id device : devices)
      binaries.push_back(sealedIfLowered(driversBinary(handle, device), buildOf(handle, device)));

  std::vector<size_t> sizes;
  for (const std::string& binary : binaries)
    sizes.push_back(binary.size());
  if (name == CL_PROGRAM_BINARY_SIZES)
    return reply.list(sizes);
  const size_t size = binaries.size() * sizeof(char*);
  require(!reply.destination || reply.capacity >= size, CL_INVALID_VALUE);
  for (size_t device = 0; reply.destination && device < binaries.size(); ++device)
    if (char* destination = static_cast<char**>(reply.destination)[device])
      std::ranges::copy(binaries[device], destination);
  if (reply.destination)
    rememberOrigins(handle, static_cast<char**>(reply.destination), sizes);
  return Reply{0, nullptr, reply.sizeNeeded}.bytes(nullptr, size);
}

} // namespace clmend
