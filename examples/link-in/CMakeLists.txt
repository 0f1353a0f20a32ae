# Adapts a plain OpenCL host by its link line alone.
#   cmake -B build -DCMAKE_PREFIX_PATH=<clmend's prefix> && cmake --build build && build/link-in
cmake_minimum_required(VERSION 3.25)
project(link-in LANGUAGES C)

find_package(clmend 0.1 REQUIRED)

add_executable(link-in main.c)
target_link_libraries(link-in PRIVATE clmend::OpenCL) # In place of OpenCL::OpenCL.
