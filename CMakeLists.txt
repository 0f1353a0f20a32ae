cmake_minimum_required(VERSION 3.25)
project(clmend VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Runs OpenCL kernels written for one device on any other")

option(CLMEND_BUILD_TOOL "Build the clmend executable, which needs Clang 19" ON)
option(CLMEND_BUILD_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(CLMEND_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra $<$<BOOL:${CLMEND_WERROR}>:-Werror>)

# The tool and the runtime find each other by relative path, so the build tree has the layout of an
# installed one.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(OpenCL REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)
include(cmake/Embed.cmake)

add_subdirectory(runtime)
if(CLMEND_BUILD_TOOL)
  add_subdirectory(tool)
endif()
if(CLMEND_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples/level-set)
  add_subdirectory(test)
endif()
