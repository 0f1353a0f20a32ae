// The rewrites of options, where a program is compiled and then linked.
#include "calls.hpp"

#include <cmath>

namespace host {
namespace {

struct LinkOptions : Calls {
  /// Bit 0 says that the number is NaN, and bit 1 that it is infinite.
  Ints classes(const char* compileOptions, const char* linkOptions) const {
    const auto unit = createProgram(R"(
kernel void k(global int* out, global const float* in) {
  float x = in[get_global_id(0)];
  out[get_global_id(0)] = (x != x) + (fabs(x) == INFINITY) * 2;
})");
    cl_program object = unit;
    check(clCompileProgram(object, 0, nullptr, compileOptions, 0, nullptr, nullptr, nullptr,
                           nullptr));
    const ProgramHandle linked =
        clLinkProgram(context, 0, nullptr, linkOptions, 1, &object, nullptr, nullptr, Checked());
    EXPECT_EQ(queryText(clGetProgramBuildInfo, linked, device, CL_PROGRAM_BUILD_OPTIONS),
              linkOptions);
    const auto out = createBuffer(Ints(3));
    run(linked, "k", {3, 1, 1}, out, createBuffer(std::vector<float>{1, NAN, -INFINITY}));
    return readBuffer<cl_int>(out);
  }

  const Ints right = {0, 1, 2};
};

TEST_F(LinkOptions, OtherVendorsAreDropped) {
  EXPECT_EQ(classes("-cl-nv-verbose -cl-nv-maxrregcount=32", "-cl-nv-verbose"), right);
  EXPECT_THROW(classes("", "-cl-nv-verbose -cl-acme"), std::exception);
}

TEST_F(LinkOptions, KeepNans) {
  EXPECT_EQ(classes("-cl-fast-relaxed-math", "-cl-fast-relaxed-math"), right);
  EXPECT_EQ(classes("-cl-finite-math-only", "-cl-finite-math-only"), right);
}

} // namespace
} // namespace host
