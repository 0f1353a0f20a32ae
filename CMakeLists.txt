cmake_minimum_required(VERSION 3.25)
project(clmend VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Runs OpenCL kernels written for one device on any other")

include(CMakeDependentOption)
option(CLMEND_BUILD_TOOL "Build the clmend executable, which needs Clang 19" ON)
option(CLMEND_BUILD_TESTS "Build the tests, and the demo that they use" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(CLMEND_BUILD_DEMO "Build the demo" ${PROJECT_IS_TOP_LEVEL} CLMEND_BUILD_TOOL OFF)
option(CLMEND_INSTALL "Add the install and CPack rules" ${PROJECT_IS_TOP_LEVEL})
option(CLMEND_WERROR "Treat compiler warnings as errors" OFF)
set(CLMEND_SANITIZE "" CACHE STRING "Build the runtime and its tests with address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra $<$<BOOL:${CLMEND_WERROR}>:-Werror>)
if(CLMEND_SANITIZE)
  add_compile_options(-O0 -gline-tables-only -fsanitize=${CLMEND_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${CLMEND_SANITIZE})
endif()

# The tool and the runtime find each other by relative path, so the build tree has the layout of an
# installed one, whatever folders and suffixes a parent project chose for itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY_${config})
unset(CMAKE_LIBRARY_OUTPUT_DIRECTORY_${config})
set(CMAKE_${config}_POSTFIX "")

find_package(OpenCL REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)
include(cmake/Embed.cmake)
include(cmake/Sources.cmake)
include(cmake/ClmendKernels.cmake)

add_subdirectory(runtime)
add_library(clmend::clmend ALIAS clmend-runtime)
# A target of its own, because it needs the tool built, and the tool needs the runtime built.
add_library(clmend-opencl INTERFACE)
target_link_libraries(clmend-opencl INTERFACE clmend-runtime)
# A program's other libraries may bring the loader, so clmend goes before them all, and stays even
# where only they call OpenCL.
target_link_options(clmend-opencl INTERFACE
  "SHELL:-Wl,--push-state,--no-as-needed \"$<TARGET_LINKER_FILE:clmend::clmend>\" -Wl,--pop-state")
add_library(clmend::OpenCL ALIAS clmend-opencl)

if(CLMEND_BUILD_TOOL)
  add_subdirectory(tool)
  add_executable(clmend::tool ALIAS clmend)
  add_dependencies(clmend-opencl clmend)
endif()
if(CLMEND_BUILD_DEMO OR CLMEND_BUILD_TESTS)
  add_subdirectory(examples/level-set)
endif()
if(CLMEND_INSTALL)
  include(cmake/Install.cmake)
  # A build has one CPack configuration, and under a parent it is the parent's.
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
  endif()
endif()
if(CLMEND_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
