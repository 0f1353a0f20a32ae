// The calls of OpenCL 1.2 to 3.0 on a driver that is older.
#include "calls.hpp"

namespace host {
namespace {

/// These hold whether the driver has the call or not.
using NewerCalls = Calls;
/// These are for a driver that has none.
using OldDriver = Calls;
using Withheld = Calls;

constexpr cl_image_format fourFloats{CL_RGBA, CL_FLOAT};
constexpr cl_properties noProperty = 0;

TEST_F(NewerCalls, MakesQueueFromList) {
  const Properties list = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  const QueueHandle timed =
      clCreateCommandQueueWithProperties(context, device, list.data(), Checked());
  EXPECT_EQ(queryValue<cl_bitfield>(clGetCommandQueueInfo, timed, CL_QUEUE_PROPERTIES), list[1]);
  EXPECT_EQ(queryList<cl_properties>(clGetCommandQueueInfo, timed, CL_QUEUE_PROPERTIES_ARRAY),
            list);
  const QueueHandle plain = clCreateCommandQueueWithProperties(context, device, nullptr, Checked());
  EXPECT_EQ(queryList<cl_properties>(clGetCommandQueueInfo, plain, CL_QUEUE_PROPERTIES_ARRAY),
            Properties());

  const auto buffer = createBuffer(Ints(4));
  const auto copy = eventOf(clEnqueueCopyBuffer, timed, buffer, buffer, 0, 8, 8, 0, nullptr);
  await(copy);
  EXPECT_EQ(queryValue<cl_ulong>(clGetEventProfilingInfo, copy, CL_PROFILING_COMMAND_COMPLETE),
            queryValue<cl_ulong>(clGetEventProfilingInfo, copy, CL_PROFILING_COMMAND_END));
}

TEST_F(NewerCalls, MakesSamplerFromList) {
  const Properties list = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
  const SamplerHandle sampler = clCreateSamplerWithProperties(context, list.data(), Checked());
  const auto field = [&](cl_uint name) {
    return queryValue<cl_int>(clGetSamplerInfo, sampler, name);
  };
  EXPECT_EQ(field(CL_SAMPLER_FILTER_MODE), CL_FILTER_LINEAR);
  EXPECT_EQ(field(CL_SAMPLER_ADDRESSING_MODE), CL_ADDRESS_CLAMP);
  EXPECT_EQ(field(CL_SAMPLER_NORMALIZED_COORDS), CL_TRUE);
  EXPECT_EQ(queryList<cl_properties>(clGetSamplerInfo, sampler, CL_SAMPLER_PROPERTIES), list);
  const Properties twice = {list[0], list[1], list[0], list[1], 0};
  EXPECT_EQ(errorOf(clCreateSamplerWithProperties, context, twice.data()), CL_INVALID_VALUE);
}

TEST_F(NewerCalls, MakesMemoryFromList) {
  Ints values = {1, 2, 3, 4, 5, 6, 7, 8};
  const MemoryHandle buffer = clCreateBufferWithProperties(
      context, &noProperty, CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_READ_ONLY, 32, values.data(),
      Checked());
  EXPECT_EQ(readBuffer<cl_int>(buffer), values);
  const cl_image_desc shape = describeImage(CL_MEM_OBJECT_IMAGE2D, {2, 1, 1});
  const MemoryHandle image = clCreateImageWithProperties(
      context, &noProperty, CL_MEM_COPY_HOST_PTR, &fourFloats, &shape, values.data(), Checked());
  EXPECT_EQ(readImage<cl_int>(image, {2, 1, 1}), values);
  EXPECT_EQ(queryValue<std::size_t>(clGetImageInfo, image, CL_IMAGE_ARRAY_SIZE), 0u);
  for (cl_mem memory : {buffer.get(), image.get()})
    EXPECT_EQ(queryList<cl_properties>(clGetMemObjectInfo, memory, CL_MEM_PROPERTIES),
              Properties{0});
  EXPECT_EQ(queryList<cl_properties>(clGetMemObjectInfo, createBuffer(values), CL_MEM_PROPERTIES),
            Properties());
}

TEST_F(NewerCalls, CommandsWaitAndHaveTheirTypes) {
  const auto buffer = createBuffer(Ints(8, -1));
  cl_mem memory = buffer;
  const auto gate = createGate();
  cl_event wait = gate;
  Ints pattern = {5, 6};
  const std::pair<EventHandle, cl_command_type> commands[] = {
      {eventOf(clEnqueueMarkerWithWaitList, queue, 1, &wait), CL_COMMAND_MARKER},
      {eventOf(clEnqueueBarrierWithWaitList, queue, 1, &wait), CL_COMMAND_BARRIER},
      {eventOf(clEnqueueFillBuffer, queue, memory, pattern.data(), 8, 8, 16, 1, &wait),
       CL_COMMAND_FILL_BUFFER},
      {eventOf(clEnqueueMigrateMemObjects, queue, 1, &memory, 0, 1, &wait),
       CL_COMMAND_MIGRATE_MEM_OBJECTS}};
  pattern[0] = 0;
  for (const auto& [event, type] : commands) {
    EXPECT_GT(statusOf(event), CL_COMPLETE) << type;
    EXPECT_EQ(typeOf(event), type);
  }
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(readBuffer<cl_int>(buffer), (Ints{-1, -1, 5, 6, 5, 6, -1, -1}));
}

TEST_F(NewerCalls, TellsOfProgramsAndDevices) {
  const auto program = buildSource("kernel void one(global int* n) { *n = 1; }");
  EXPECT_EQ(queryText(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES), "one");
  EXPECT_EQ(queryValue<std::size_t>(clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS), 1u);
  EXPECT_EQ(clRetainDevice(device), CL_SUCCESS);
  EXPECT_EQ(clReleaseDevice(device), CL_SUCCESS);
  EXPECT_EQ(clUnloadPlatformCompiler(platform()), CL_SUCCESS);
  EXPECT_EQ(clGetExtensionFunctionAddressForPlatform(platform(), "clNoSuchFunctionEXT"), nullptr);
}

TEST_F(OldDriver, ChecksLists) {
  const auto queueError = [&](const Properties& list) {
    return errorOf(clCreateCommandQueueWithProperties, context, device, list.data());
  };
  EXPECT_EQ(queueError({0x7777, 1, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(queueError({CL_QUEUE_SIZE, 64, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(queueError({CL_QUEUE_PROPERTIES, 0, CL_QUEUE_PROPERTIES, 0, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(queueError({CL_QUEUE_PROPERTIES,
                        CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0}),
            CL_INVALID_QUEUE_PROPERTIES);
  const Properties unknown = {0x7777, 1, 0};
  EXPECT_EQ(errorOf(clCreateBufferWithProperties, context, unknown.data(), 0, 4, nullptr),
            CL_INVALID_PROPERTY);
  EXPECT_EQ(errorOf(clCreateBufferWithProperties, nullptr, nullptr, 0, 4, nullptr),
            CL_INVALID_CONTEXT);
}

TEST_F(OldDriver, ChecksCommands) {
  const auto buffer = createBuffer(Ints(64));
  const Ints pattern(64);
  const auto fill = [&](cl_mem memory, std::size_t patternSize, std::size_t offset,
                        std::size_t size) {
    return clEnqueueFillBuffer(queue, memory, pattern.data(), patternSize, offset, size, 0, nullptr,
                               nullptr);
  };
  EXPECT_EQ(fill(buffer, 128, 128, 128), CL_SUCCESS);
  for (const Extent bad :
       {Extent{0, 0, 4}, {3, 0, 6}, {256, 0, 256}, {4, 2, 4}, {4, 0, 6}, {4, 252, 8}})
    EXPECT_EQ(fill(buffer, bad[0], bad[1], bad[2]), CL_INVALID_VALUE) << bad[0] << " " << bad[1];
  EXPECT_EQ(fill(nullptr, 4, 0, 4), CL_INVALID_MEM_OBJECT);
  const Workbench other;
  EXPECT_EQ(fill(other.createBuffer(Ints(1)), 4, 0, 4), CL_INVALID_CONTEXT);
  EXPECT_EQ(clEnqueueMarkerWithWaitList(queue, 1, nullptr, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  cl_mem memory = buffer;
  EXPECT_EQ(clEnqueueMigrateMemObjects(queue, 1, &memory, 4, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
  check(clFinish(queue));
}

TEST_F(OldDriver, LacksOptionalFeatures) {
  const auto kernel = createKernel(buildSource("kernel void k(global int* n) { *n = 1; }"), "k");
  cl_ulong word = 0;
  EXPECT_EQ(clSVMAlloc(context, CL_MEM_READ_WRITE, 16, 0), nullptr);
  clSVMFree(context, &word);
  EXPECT_EQ(clEnqueueSVMUnmap(queue, &word, 0, nullptr, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(clSetKernelArgSVMPointer(kernel, 0, &word), CL_INVALID_OPERATION);
  EXPECT_EQ(errorOf(clCreatePipe, context, 0, 4, 4, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(clGetPipeInfo(createBuffer(Ints(1)), CL_PIPE_PACKET_SIZE, 4, &word, nullptr),
            CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(errorOf(clCreateProgramWithIL, context, &word, sizeof word), CL_INVALID_OPERATION);
  EXPECT_EQ(clGetHostTimer(device, &word), CL_INVALID_OPERATION);
  EXPECT_EQ(clSetDefaultDeviceCommandQueue(context, device, queue), CL_INVALID_OPERATION);
  const cl_device_partition_property equally[] = {CL_DEVICE_PARTITION_EQUALLY, 1, 0};
  cl_uint count = 0;
  EXPECT_EQ(clCreateSubDevices(device, equally, 0, nullptr, &count), CL_INVALID_VALUE);
}

TEST_F(Withheld, FailsWithoutCrashing) {
  EXPECT_EQ(errorOf(clCreateCommandQueueWithProperties, context, device, nullptr),
            CL_INVALID_OPERATION);
  EXPECT_EQ(errorOf(clCreateSamplerWithProperties, context, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr), CL_INVALID_OPERATION);
  const auto buffer = createBuffer(Ints(1));
  EXPECT_EQ(clEnqueueFillBuffer(queue, buffer, &noProperty, 4, 0, 4, 0, nullptr, nullptr),
            CL_INVALID_OPERATION);
  const auto kernel = createKernel(buildSource("kernel void k(global int* n) { *n = 1; }"), "k");
  EXPECT_EQ(errorOf(clCloneKernel, kernel), CL_INVALID_OPERATION);
}

} // namespace
} // namespace host
