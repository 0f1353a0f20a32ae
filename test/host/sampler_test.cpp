// Creating, querying and releasing samplers.
#include "support/fixture.hpp"

namespace host {
namespace {

struct Sampler : Fixture {
  static cl_uint info(cl_sampler sampler, cl_sampler_info name) {
    return queryValue<cl_uint>(clGetSamplerInfo, sampler, name);
  }

  void expectState(cl_sampler sampler, cl_bool normalized, cl_addressing_mode addressing,
                   cl_filter_mode filter) const {
    EXPECT_EQ(info(sampler, CL_SAMPLER_NORMALIZED_COORDS), normalized);
    EXPECT_EQ(info(sampler, CL_SAMPLER_ADDRESSING_MODE), addressing);
    EXPECT_EQ(info(sampler, CL_SAMPLER_FILTER_MODE), filter);
    EXPECT_EQ(queryValue<cl_context>(clGetSamplerInfo, sampler, CL_SAMPLER_CONTEXT), context.get());
  }
};

TEST_F(Sampler, ReportsEveryState) {
  for (cl_addressing_mode mode = CL_ADDRESS_NONE; mode <= CL_ADDRESS_MIRRORED_REPEAT; ++mode)
    for (cl_filter_mode filter : {CL_FILTER_NEAREST, CL_FILTER_LINEAR}) {
      expectState(createSampler(true, mode, filter), CL_TRUE, mode, filter);
      if (mode < CL_ADDRESS_REPEAT)
        expectState(createSampler(false, mode, filter), CL_FALSE, mode, filter);
    }
}

TEST_F(Sampler, CountsReferences) {
  const auto sampler = createSampler(false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
  EXPECT_EQ(info(sampler, CL_SAMPLER_REFERENCE_COUNT), 1u);
  check(clRetainSampler(sampler));
  EXPECT_EQ(info(sampler, CL_SAMPLER_REFERENCE_COUNT), 2u);
  check(clReleaseSampler(sampler));
  EXPECT_EQ(info(sampler, CL_SAMPLER_REFERENCE_COUNT), 1u);
  expectState(sampler, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
}

TEST_F(Sampler, RejectsUnknownModes) {
  cl_int status = CL_SUCCESS;
  EXPECT_EQ(clCreateSampler(context, CL_TRUE, 0, CL_FILTER_NEAREST, &status), nullptr);
  EXPECT_EQ(status, CL_INVALID_VALUE);
  EXPECT_EQ(clCreateSampler(context, CL_TRUE, CL_ADDRESS_CLAMP, 0, &status), nullptr);
  EXPECT_EQ(status, CL_INVALID_VALUE);
}

TEST_F(Sampler, RejectsBadQueriesAndNullHandles) {
  const auto sampler = createSampler(false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
  cl_uint value = 0;
  EXPECT_EQ(clGetSamplerInfo(sampler, CL_SAMPLER_FILTER_MODE, 1, &value, nullptr),
            CL_INVALID_VALUE);
  EXPECT_EQ(clGetSamplerInfo(sampler, CL_MEM_TYPE, sizeof value, &value, nullptr),
            CL_INVALID_VALUE);
  EXPECT_EQ(clRetainSampler(nullptr), CL_INVALID_SAMPLER);
  EXPECT_EQ(clReleaseSampler(nullptr), CL_INVALID_SAMPLER);
}

/// Needs OpenCL 3.0.
using SamplerWithProperties = Sampler;

TEST_F(SamplerWithProperties, HasDefaults) {
  const SamplerHandle sampler = clCreateSamplerWithProperties(context, nullptr, Checked());
  expectState(sampler, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
  EXPECT_TRUE(
      queryList<cl_sampler_properties>(clGetSamplerInfo, sampler, CL_SAMPLER_PROPERTIES).empty());
}

TEST_F(SamplerWithProperties, ReportsProperties) {
  const std::vector<cl_sampler_properties> properties = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR,
                                                         CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, 0};
  const SamplerHandle sampler =
      clCreateSamplerWithProperties(context, properties.data(), Checked());
  expectState(sampler, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR);
  EXPECT_EQ(queryList<cl_sampler_properties>(clGetSamplerInfo, sampler, CL_SAMPLER_PROPERTIES),
            properties);
}

TEST_F(SamplerWithProperties, RejectsUnknownAndRepeatedProperties) {
  const std::vector<cl_sampler_properties> lists[] = {
      {0x7fff, 1, 0},
      {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0}};
  for (const auto& properties : lists) {
    cl_int status = CL_SUCCESS;
    EXPECT_EQ(clCreateSamplerWithProperties(context, properties.data(), &status), nullptr);
    EXPECT_EQ(status, CL_INVALID_VALUE);
  }
}

TEST_F(SamplerWithProperties, RejectsValueBeyond32Bits) {
  const cl_sampler_properties properties[] = {CL_SAMPLER_FILTER_MODE,
                                              (1ULL << 32) + CL_FILTER_LINEAR, 0};
  cl_int status = CL_SUCCESS;
  const SamplerHandle sampler = clCreateSamplerWithProperties(context, properties, &status);
  EXPECT_EQ(status, CL_INVALID_VALUE);
}

} // namespace
} // namespace host
