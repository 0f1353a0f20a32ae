# Rewrites a kernel at build time for two kinds of device, and embeds both variants.
#   cmake -B build -DCMAKE_PREFIX_PATH=<clmend's prefix> && cmake --build build && build/build-step
cmake_minimum_required(VERSION 3.25)
project(build-step LANGUAGES CXX)

find_package(clmend 0.1 REQUIRED)

add_executable(build-step main.cpp)
target_compile_definitions(build-step PRIVATE CL_TARGET_OPENCL_VERSION=110)
clmend_add_kernels(build-step
  SOURCES kernels/blur.cl
  TARGETS cl1.2 clover
  OPTIONS -I kernels/include -DRADIUS=1)
