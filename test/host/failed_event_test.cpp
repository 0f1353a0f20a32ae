// A user event that fails terminates the commands behind it, however many steps they take.
#include "support/fixture.hpp"

#include <functional>
#include <span>

namespace host {
namespace {

constexpr Extent cube{4, 4, 4};
constexpr std::size_t cubeBytes = 4 * 4 * 4 * 4;
constexpr Extent corner{2, 2, 2};

/// A context may be of no more use once a command is terminated, so each command has its own.
struct Doomed : Workbench {
  using Enqueue = std::function<cl_int(Doomed&, cl_event*)>;

  cl_int write(cl_event* event, std::size_t slicePitch) {
    return clEnqueueWriteImage(queue, image, isBlocking, zeroOrigin.data(), Extent{2, 2, 4}.data(),
                               8, slicePitch, onHost.data(), 1, &gate, event);
  }

  void fail() const { check(clSetUserEventStatus(gate, CL_OUT_OF_RESOURCES)); }

  static void expectTerminated(cl_event event) {
    const EventHandle owner = event;
    EXPECT_EQ(clWaitForEvents(1, &event), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EXPECT_LT(queryValue<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS), 0);
  }

  void expectUntouched() {
    clFinish(queue);
    queue = clCreateCommandQueue(context, device, 0, Checked());
    EXPECT_EQ(readImage(image, cube), patternBytes(cubeBytes));
    EXPECT_EQ(onHost, Bytes(cubeBytes));
  }

  cl_bool isBlocking = CL_FALSE;
  Bytes onHost = Bytes(cubeBytes);
  MemoryHandle image = createImage(rgbaUint8, CL_MEM_OBJECT_IMAGE3D, cube, patternBytes(cubeBytes));
  MemoryHandle zeros = createBuffer(Bytes(cubeBytes));
  EventHandle gateOwner = clCreateUserEvent(context, Checked());
  cl_event gate = gateOwner;
};

/// The first three can block.
const std::pair<const char*, Doomed::Enqueue> doomedCommands[] = {
    {"write", [](Doomed& on, cl_event* event) { return on.write(event, 0); }},
    {"write by slices", [](Doomed& on, cl_event* event) { return on.write(event, 20); }},
    {"read by slices",
     [](Doomed& on, cl_event* event) {
       return clEnqueueReadImage(on.queue, on.image, on.isBlocking, zeroOrigin.data(),
                                 Extent{2, 2, 4}.data(), 8, 20, on.onHost.data(), 1, &on.gate,
                                 event);
     }},
    {"copy within",
     [](Doomed& on, cl_event* event) {
       return clEnqueueCopyImage(on.queue, on.image, on.image, zeroOrigin.data(), corner.data(),
                                 corner.data(), 1, &on.gate, event);
     }},
    {"fill",
     [](Doomed& on, cl_event* event) {
       const cl_uint4 colour{};
       return clEnqueueFillImage(on.queue, on.image, &colour, zeroOrigin.data(), corner.data(), 1,
                                 &on.gate, event);
     }},
    {"copy from buffer", [](Doomed& on, cl_event* event) {
       return clEnqueueCopyBufferToImage(on.queue, on.zeros, on.image, 4, zeroOrigin.data(),
                                         corner.data(), 1, &on.gate, event);
     }}};

template <class Scenario>
void forEachDoomed(Scenario scenario, std::size_t count = std::size(doomedCommands)) {
  for (const auto& [name, enqueue] : std::span(doomedCommands, count)) {
    SCOPED_TRACE(name);
    Doomed bench;
    scenario(bench, enqueue);
    bench.expectUntouched();
  }
}

void failLater(Doomed& bench, const Doomed::Enqueue& enqueue) {
  cl_event event = nullptr;
  check(enqueue(bench, &event));
  bench.fail();
  Doomed::expectTerminated(event);
}

TEST(FailedEvent, TerminatesEveryStep) { forEachDoomed(failLater); }

TEST(FailedEvent, TerminatesEveryStepOutOfOrder) {
  forEachDoomed([](Doomed& bench, const Doomed::Enqueue& enqueue) {
    const auto offered = queryValue<cl_command_queue_properties>(clGetDeviceInfo, bench.device,
                                                                 CL_DEVICE_QUEUE_PROPERTIES);
    bench.queue = clCreateCommandQueue(bench.context, bench.device,
                                       offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, Checked());
    failLater(bench, enqueue);
  });
}

TEST(FailedEvent, TerminatesCommandWithNoEvent) {
  forEachDoomed([](Doomed& bench, const Doomed::Enqueue& enqueue) {
    check(enqueue(bench, nullptr));
    bench.fail();
  });
}

TEST(FailedEvent, TerminatesCommandThatComesLater) {
  forEachDoomed([](Doomed& bench, const Doomed::Enqueue& enqueue) {
    bench.fail();
    cl_event event = nullptr;
    check(enqueue(bench, &event));
    Doomed::expectTerminated(event);
  });
}

TEST(FailedEvent, EndsBlockingCall) {
  forEachDoomed(
      [](Doomed& bench, const Doomed::Enqueue& enqueue) {
        bench.isBlocking = CL_TRUE;
        const std::jthread other([&] {
          std::this_thread::sleep_for(std::chrono::milliseconds(100));
          bench.fail();
        });
        EXPECT_EQ(enqueue(bench, nullptr), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
      },
      3);
}

} // namespace
} // namespace host
