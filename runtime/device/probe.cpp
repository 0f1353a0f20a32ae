#include "device/probe.h"

#include "device/query.h"
#include "device/quirk_probe.h"
#include "device/tool.h"
#include "icd/info.h"
#include "icd/owned.h"
#include "model/features.h"
#include "support/cache.h"

#include <mutex>

namespace clmend {
namespace {

constexpr std::string_view dialectMacro = "__OPENCL_C_VERSION__";

/// The macros that kernels are known to test. Each is a number or empty.
constexpr std::string_view candidates =
    "__OPENCL_C_VERSION__ __EMBEDDED_PROFILE__ FP_FAST_FMA FP_FAST_FMAF FP_FAST_FMA_HALF "
    "__clang__ __clang_major__ __clang_minor__ __llvm__ __GNUC__ __GNUC_MINOR__ __LP64__ _LP64 "
    "__LITTLE_ENDIAN__ __BIG_ENDIAN__ __SIZEOF_POINTER__ __SIZEOF_SIZE_T__ __SIZEOF_INT128__ "
    "__linux__ __linux __unix__ __ELF__ __APPLE__ __ANDROID__ _WIN32 _WIN64 "
    "__x86_64__ __amd64__ __i386__ __arm__ __aarch64__ __ARM_NEON __riscv __powerpc64__ "
    "__SSE__ __SSE2__ __SSE3__ __SSSE3__ __SSE4_1__ __SSE4_2__ __AVX__ __AVX2__ __AVX512F__ "
    "__FMA__ "
    "__F16C__ __SPIR__ __SPIR32__ __SPIR64__ __SPIRV__ __SPIRV64__ __NV_CL_C_VERSION __NVPTX__ "
    "__PTX__ __CUDA_ARCH__ __AMD__ __AMDGCN__ __AMDGPU__ __AMDGCN_WAVEFRONT_SIZE __CPU__ __GPU__ "
    "__OPENCL_FPGA__ INTELFPGA_CL ALTERA_CL __OCLGRIND__ POCL_DEVICE_ADDRESS_BITS";

/// The answers come back as the names of kernels, so nothing has to run.
std::string probeSource() {
  std::string source = "#define PASTE(name, value) name##value\n"
                       "#define ANSWER(name, value) __kernel void PASTE(name, value)(void) {}\n";
  for (const std::string& macro : split(candidates, " "))
    source.append("#ifdef ")
        .append(macro)
        .append("\nANSWER(probe")
        .append(macro)
        .append("_is_, ")
        .append(macro)
        .append(")\n#endif\n");
  return source;
}

struct Failures {
  std::mutex mutex;
  std::map<std::string, std::string> byIdentity;

  static Failures& get() {
    static Failures& failures = *new Failures; // Hosts call OpenCL from atexit.
    return failures;
  }
};

std::optional<std::string> cachedProbe(cl_device_id device) {
  const std::string identity = identityOf(device);
  const std::string key = "probe|" + toolIdentity() + "|" + identity;
  const Cache cache = Cache::ofUser();
  if (std::optional<std::string> answers = cache.load(key))
    return answers;
  try {
    std::string answers = runTool("probe", identity);
    if (!contains(answers, "\nend\n"))
      throw Error("its answer was cut short");
    cache.store(key, answers);
    return answers;
  } catch (const Error& error) {
    const std::scoped_lock lock(Failures::get().mutex);
    Failures::get().byIdentity[identity] =
        std::string("clmend: warning: the probe of the device's compiler failed, so only its "
                    "queries are known: ") +
        error.what() + "\n";
    return std::nullopt;
  }
}

} // namespace

std::string probeCompiler(cl_device_id device) {
  const Owned<cl_context> context(
      create(driver().clCreateContext, nullptr, 1, &device, nullptr, nullptr));
  const Owned<cl_program> program = programFromSource(context.get(), probeSource());
  check(driver().clBuildProgram(program.get(), 1, &device, "", nullptr, nullptr));

  cl_uint count = 0;
  check(driver().clCreateKernelsInProgram(program.get(), 0, nullptr, &count));
  std::vector<cl_kernel> kernels(count);
  check(driver().clCreateKernelsInProgram(program.get(), count, kernels.data(), nullptr));
  std::string answers = "\n";
  for (cl_kernel handle : kernels) {
    const Owned<cl_kernel> kernel(handle);
    std::string name = askText(driver().clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME);
    name.erase(0, std::strlen("probe"));
    answers += "macro " + name.replace(name.find("_is_"), 4, " ") + "\n";
  }
  const DeviceFacts facts = factsOf(device);
  for (const Quirk& quirk : knownQuirks())
    if (!quirk.probe.source.empty() && quirk.isSuspectedOf(facts))
      answers.append("quirk ")
          .append(quirk.name)
          .append(probeFindsQuirk(quirk, device, facts) ? " yes\n" : " no\n");
  return answers + "end\n";
}

Profile probeProfile(cl_device_id device, const NameSet& disabled) {
  const DeviceFacts facts = factsOf(device);
  NameSet quirks = presumedQuirks(facts);
  MacroTable macros;
  for (const std::string& line : split(cachedProbe(device).value_or(""), "\n")) {
    std::vector<std::string> words = split(line, " ");
    words.resize(3);
    if (words[0] == "macro")
      macros[words[1]] = words[2];
    else if (words[0] == "quirk" && words[2] == "yes")
      quirks.insert(words[1]);
    else if (words[0] == "quirk")
      quirks.erase(words[1]);
  }

  Profile profile = profileWithQuirks(facts, quirks, disabled);
  if (const auto dialect = macros.extract(std::string(dialectMacro))) {
    profile.dialect = static_cast<int>(parseNumber(dialect.mapped()).value_or(profile.dialect));
    profile.dialects.insert(profile.dialect);
  }
  profile.macros = std::move(macros);
  if (assemblerOf(profile))
    profile.capabilities.emplace(feature::inlineAssembly);
  return profile;
}

std::string probeFailureOf(const std::string& identity) {
  const std::scoped_lock lock(Failures::get().mutex);
  return Failures::get().byIdentity[identity];
}

} // namespace clmend
