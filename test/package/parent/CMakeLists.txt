# Takes clmend by FetchContent. The examples' find_package then finds that copy; one of them
# enables only C, and the other only C++.
cmake_minimum_required(VERSION 3.25)
project(parent LANGUAGES NONE)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/programs)
set(BUILD_SHARED_LIBS ON)

include(FetchContent)
FetchContent_Declare(clmend GIT_REPOSITORY ${REPOSITORY} GIT_TAG main OVERRIDE_FIND_PACKAGE)
FetchContent_MakeAvailable(clmend)

foreach(setting BUILD_TYPE CXX_STANDARD POSITION_INDEPENDENT_CODE LIBRARY_OUTPUT_DIRECTORY)
  if(CMAKE_${setting})
    message(FATAL_ERROR "clmend set its parent's CMAKE_${setting}")
  endif()
endforeach()

add_subdirectory(${clmend_SOURCE_DIR}/examples/link-in link-in)
add_subdirectory(${clmend_SOURCE_DIR}/examples/build-step build-step)
