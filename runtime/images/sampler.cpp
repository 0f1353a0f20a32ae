#include "images/sampler.h"

#include "compat/property_lists.h"
#include "device/device.h"
#include "icd/handle_table.h"
#include "icd/info.h"
#include "icd/owned.h"
#include "images/calls.h"

namespace clmend {
namespace {

struct Sampler {
  Owned<cl_context> context;
  SamplerState state;
  std::vector<cl_sampler_properties> properties;
};

using Samplers = HandleTable<cl_sampler, const Sampler>;

bool emulatesSamplers(cl_context context) { return context && driverShapes(context).none(); }

cl_sampler createSampler(cl_context context, SamplerState state,
                         std::vector<cl_sampler_properties> properties = {}) {
  require(state.isNormalized <= CL_TRUE && state.addressing >= CL_ADDRESS_NONE &&
              state.addressing <= CL_ADDRESS_MIRRORED_REPEAT &&
              (state.filter == CL_FILTER_NEAREST || state.filter == CL_FILTER_LINEAR),
          CL_INVALID_VALUE);
  check(driver().clRetainContext(context));
  auto sampler =
      std::make_shared<Sampler>(Sampler{Owned<cl_context>(context), state, std::move(properties)});
  auto* handle = reinterpret_cast<cl_sampler>(sampler.get());
  Samplers::get().add(handle, std::move(sampler));
  return handle;
}

cl_int getSamplerInfo(cl_sampler handle, cl_sampler_info name, const Reply& reply) {
  const auto sampler = Samplers::get().find(handle);
  if (!sampler)
    return reply.from(driver().clGetSamplerInfo, handle, name);
  switch (name) {
  case CL_SAMPLER_REFERENCE_COUNT:
    return reply.value<cl_uint>(Samplers::get().references(handle));
  case CL_SAMPLER_CONTEXT:
    return reply.value<cl_context>(sampler->context.get());
  case CL_SAMPLER_NORMALIZED_COORDS:
    return reply.value<cl_bool>(sampler->state.isNormalized);
  case CL_SAMPLER_ADDRESSING_MODE:
    return reply.value<cl_addressing_mode>(sampler->state.addressing);
  case CL_SAMPLER_FILTER_MODE:
    return reply.value<cl_filter_mode>(sampler->state.filter);
  case CL_SAMPLER_PROPERTIES:
    return reply.list(sampler->properties);
  default:
    return CL_INVALID_VALUE;
  }
}

} // namespace

bool isEmulated(cl_sampler sampler) { return Samplers::get().find(sampler) != nullptr; }

cl_uint samplerCode(cl_sampler sampler) {
  const auto field = [&](cl_sampler_info name) {
    cl_uint value = 0;
    check(getSamplerInfo(sampler, name, {sizeof value, &value, nullptr}));
    return value;
  };
  return cl_uint{field(CL_SAMPLER_NORMALIZED_COORDS) != 0} |
         (field(CL_SAMPLER_ADDRESSING_MODE) - CL_ADDRESS_NONE) << 1 |
         (field(CL_SAMPLER_FILTER_MODE) - CL_FILTER_NEAREST) << 4;
}

void installSamplerCalls(cl_icd_dispatch& calls) {
  calls.clCreateSampler = [](cl_context context, cl_bool isNormalized,
                             cl_addressing_mode addressing, cl_filter_mode filter, cl_int* status) {
    return guarded(status, [&] {
      return emulatesSamplers(context)
                 ? createSampler(context, {isNormalized, addressing, filter})
                 : create(driver().clCreateSampler, context, isNormalized, addressing, filter);
    });
  };
  calls.clCreateSamplerWithProperties =
      [](cl_context context, const cl_sampler_properties* properties, cl_int* status) {
        return guarded(status, [&] {
          return emulatesSamplers(context)
                     ? createSampler(context, SamplerState::of(properties), copyOfList(properties))
                     : create(driver().clCreateSamplerWithProperties, context, properties);
        });
      };
  calls.clRetainSampler = [](cl_sampler sampler) {
    return Samplers::get().retain(sampler) >= 0 ? CL_SUCCESS : driver().clRetainSampler(sampler);
  };
  calls.clReleaseSampler = [](cl_sampler sampler) {
    return Samplers::get().release(sampler) >= 0 ? CL_SUCCESS : driver().clReleaseSampler(sampler);
  };
  calls.clGetSamplerInfo = [](cl_sampler sampler, cl_sampler_info name, size_t size, void* value,
                              size_t* needed) {
    return getSamplerInfo(sampler, name, {size, value, needed});
  };
}

} // namespace clmend
