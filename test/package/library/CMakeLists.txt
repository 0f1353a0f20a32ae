# The awkward ways to use clmend_add_kernels: C only, old policies, and a library that names the
# loader and gets its kernels from another directory.
cmake_minimum_required(VERSION 3.16)
project(library LANGUAGES C)

find_package(OpenCL REQUIRED)
add_compile_definitions(CL_TARGET_OPENCL_VERSION=110)

add_library(answers answers.c)
target_link_libraries(answers OpenCL::OpenCL)
add_executable(host host.c)
target_link_libraries(host PRIVATE OpenCL::OpenCL answers)
add_subdirectory(kernels)
