# Plain OpenCL hosts. They know nothing of clmend, so each also runs on a driver alone.
find_package(OpenCL REQUIRED)
find_package(GTest REQUIRED)
find_package(CLI11 REQUIRED)

add_library(host-support STATIC support/opencl.cpp support/workbench.cpp)
target_compile_features(host-support PUBLIC cxx_std_20)
target_compile_definitions(host-support PUBLIC
  CL_TARGET_OPENCL_VERSION=300
  CL_USE_DEPRECATED_OPENCL_1_1_APIS
  CL_USE_DEPRECATED_OPENCL_1_2_APIS)
target_include_directories(host-support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(host-support PUBLIC OpenCL::OpenCL)

add_executable(run-kernel run_kernel/isolate.cpp run_kernel/judge.cpp run_kernel/main.cpp)
target_link_libraries(run-kernel PRIVATE host-support CLI11::CLI11)

add_library(host-reference STATIC reference/format.cpp reference/host_image.cpp reference/sampling.cpp)
target_link_libraries(host-reference PUBLIC host-support)

add_executable(host-tests
  support/image_access.cpp
  as_driver_test.cpp
  extension_test.cpp
  image_bounds_test.cpp
  image_creation_test.cpp
  image_error_test.cpp
  image_event_test.cpp
  image_kernel_test.cpp
  image_parent_test.cpp
  image_property_test.cpp
  image_transfer_test.cpp
  kernel_handle_test.cpp
  kernel_test.cpp
  lifetime_memory_test.cpp
  lifetime_order_test.cpp
  mixed_images_test.cpp
  multi_device_test.cpp
  program_binary_test.cpp
  program_link_test.cpp
  program_rebuild_test.cpp
  program_test.cpp
  reference_test.cpp
  sampler_test.cpp
  threads_test.cpp)
target_link_libraries(host-tests PRIVATE host-reference GTest::gtest_main)

set_target_properties(run-kernel host-tests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
