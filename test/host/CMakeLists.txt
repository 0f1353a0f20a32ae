# Plain OpenCL hosts. They know nothing of clmend, so each also runs on a driver alone.
find_package(OpenCL REQUIRED)
find_package(GTest REQUIRED)
find_package(CLI11 REQUIRED)

add_library(host-support STATIC support/opencl.cpp support/workbench.cpp)
set_target_properties(host-support PROPERTIES UNITY_BUILD ON)
target_compile_features(host-support PUBLIC cxx_std_20)
target_compile_definitions(host-support PUBLIC
  CL_TARGET_OPENCL_VERSION=300
  CL_USE_DEPRECATED_OPENCL_1_1_APIS
  CL_USE_DEPRECATED_OPENCL_1_2_APIS)
target_include_directories(host-support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(host-support PUBLIC OpenCL::OpenCL)

add_executable(run-kernel)
clmend_add_folders(run-kernel run_kernel)
target_link_libraries(run-kernel PRIVATE host-support CLI11::CLI11)

add_library(host-reference STATIC)
clmend_add_folders(host-reference reference)
target_link_libraries(host-reference PUBLIC host-support)

add_executable(host-tests support/image_access.cpp)
if(CLMEND_SANITIZE STREQUAL thread)
  target_sources(host-tests PRIVATE threads_test.cpp)
else()
  clmend_add_folders(host-tests .)
  set_source_files_properties(support/image_access.cpp PROPERTIES UNITY_GROUP _)
endif()
target_link_libraries(host-tests PRIVATE host-reference GTest::gtest_main)

set_target_properties(run-kernel host-tests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
