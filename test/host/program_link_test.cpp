// Separate compilation, with images passed between units. Needs OpenCL 1.2 and a linker.
#include "support/binary.hpp"
#include "support/program_fixture.hpp"

#include <stdexcept>

namespace host {
namespace {

constexpr const char* headerSource = R"(
  typedef __read_only image2d_t Source;
  uint4 fetch(Source source, sampler_t sampler, int2 at);
)";

constexpr const char* helperSource = R"(
  #include "pixels/fetch.h"
  uint4 fetch(Source source, sampler_t sampler, int2 at) {
    return read_imageui(source, sampler, min(at, get_image_dim(source) - 1));
  })";

constexpr const char* callerSource = R"(
  #include "pixels/fetch.h"
  __constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  __kernel void copy(__read_only image2d_t source, __write_only image2d_t target) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(target, at, fetch(source, nearest, at));
  })";

struct ProgramLink : Program {
  ProgramHandle compile(const std::string& source, const char* options = "") const {
    const auto header = createProgram(headerSource);
    const cl_program headers[] = {header};
    const char* names[] = {"pixels/fetch.h"};
    auto program = createProgram(source);
    if (clCompileProgram(program, 0, nullptr, options, 1, headers, names, nullptr, nullptr))
      throw std::runtime_error("cannot compile:\n" + buildLog(program));
    return program;
  }

  ProgramHandle link(const std::vector<cl_program>& units, const char* options = "") const {
    return clLinkProgram(context, 0, nullptr, options, units.size(), units.data(), nullptr, nullptr,
                         Checked());
  }

  cl_program_binary_type typeOf(cl_program program) const {
    return buildInfo<cl_program_binary_type>(program, CL_PROGRAM_BINARY_TYPE);
  }
};

TEST_F(ProgramLink, LinksOneUnit) {
  const auto unit = compile(scaleKernelSource, "-DOFFSET=100");
  EXPECT_EQ(typeOf(unit), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  const auto program = link({unit});
  EXPECT_EQ(typeOf(program), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EXPECT_EQ(runScale(program, 2), 114u);
}

TEST_F(ProgramLink, CallsImageHelperInAnotherUnit) {
  const auto program = link({compile(callerSource), compile(helperSource)});
  const auto kernel = createKernel(program, "copy");
  EXPECT_EQ(queryValue<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS), 2u);
  EXPECT_EQ(queryValue<cl_program>(clGetKernelInfo, kernel, CL_KERNEL_PROGRAM), program.get());
  expectCopies(kernel);
}

TEST_F(ProgramLink, KeepsKernelsOfEveryUnit) {
  const auto program = link({compile(copyKernelSource), compile(scaleKernelSource)});
  expectCopies(createKernel(program, "copy"));
  EXPECT_EQ(runScale(program, 2), 14u);
}

TEST_F(ProgramLink, LinksThroughLibrary) {
  const auto library = link({compile(helperSource)}, "-create-library");
  EXPECT_EQ(typeOf(library), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  expectCopies(createKernel(link({compile(callerSource), library}), "copy"));
}

TEST_F(ProgramLink, LinksReloadedObjects) {
  const auto caller = loadBinaries(context, binariesOf(compile(callerSource)));
  const auto helper = loadBinaries(context, binariesOf(compile(helperSource)));
  expectCopies(createKernel(link({caller, helper}), "copy"));
}

TEST_F(ProgramLink, ReloadsLinkedProgram) {
  const auto program =
      loadBinaries(context, binariesOf(link({compile(callerSource), compile(helperSource)})));
  build(program);
  expectCopies(createKernel(program, "copy"));
}

/// Also needs CL_RG.
using LinkWithRg = ProgramLink;

TEST_F(LinkWithRg, CallsImageHelperInAnotherUnit) {
  const auto kernel = createKernel(link({compile(callerSource), compile(helperSource)}), "copy");
  expectCopies(kernel, rgUint8);
  expectCopies(kernel, rgbaUint8);
}

} // namespace
} // namespace host
