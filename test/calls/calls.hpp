#pragma once

#include "support/workbench.hpp"

#include <gtest/gtest.h>

namespace host {

using Ints = std::vector<cl_int>;
using Properties = std::vector<cl_properties>;

struct Calls : testing::Test, Workbench {
  /// The status of a call that is to return no object.
  template <class Call, class... Arguments>
  static cl_int errorOf(Call call, const Arguments&... arguments) {
    cl_int status = CL_SUCCESS;
    EXPECT_EQ(call(arguments..., &status), nullptr);
    return status;
  }

  /// The event of a command that is to succeed.
  template <class Call, class... Arguments>
  static EventHandle eventOf(Call call, const Arguments&... arguments) {
    cl_event event = nullptr;
    check(call(arguments..., &event));
    return event;
  }

  static cl_int statusOf(cl_event event) {
    return queryValue<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  }
  static cl_command_type typeOf(cl_event event) {
    return queryValue<cl_command_type>(clGetEventInfo, event, CL_EVENT_COMMAND_TYPE);
  }
  static void await(cl_event event) { check(clWaitForEvents(1, &event)); }

  cl_platform_id platform() const {
    return queryValue<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  }
  EventHandle createGate() const { return clCreateUserEvent(context, Checked()); }
};

} // namespace host
