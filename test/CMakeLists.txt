set(bin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

function(clmend_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900
    ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
endfunction()

# Runs COMMAND on one driver under `clmend run FLAGS`.
function(clmend_driver_test name driver)
  cmake_parse_arguments(test "" "" "ENV;FLAGS;COMMAND" ${ARGN})
  clmend_test(${name}/${driver} env ${test_ENV} ${PROJECT_SOURCE_DIR}/test/tools/with-driver ${driver}
    ${bin}/clmend run ${test_FLAGS} -- ${test_COMMAND})
endfunction()

# The tests' time goes into the drivers' compilers, so optimising them would only slow the build.
add_compile_options(-O0)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_subdirectory(host)
add_subdirectory(unit)
if(CLMEND_SANITIZE)
  include(sanitized.cmake)
  return()
endif()

foreach(sanitizer address,undefined thread)
  string(REGEX REPLACE ",.*" "" name ${sanitizer})
  clmend_test(sanitize/${name} env CLMEND_TOOL=${bin}/clmend
    ${CMAKE_CTEST_COMMAND} --build-and-test ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/${name}
    --build-generator ${CMAKE_GENERATOR} --build-noclean --build-target sanitized
    --build-options -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
      -DCLMEND_SANITIZE=${sanitizer} -DCLMEND_BUILD_TOOL=OFF -DCLMEND_INSTALL=OFF
    --test-command ${CMAKE_CTEST_COMMAND} --output-on-failure --no-tests=error)
  set_tests_properties(sanitize/${name} PROPERTIES TIMEOUT 1800 COST 900)
endforeach()

# Never built: it gives clang-tidy the fuzzer's flags.
add_library(fuzz-lint OBJECT EXCLUDE_FROM_ALL fuzz/fuzz.cpp)
target_link_libraries(fuzz-lint PRIVATE clmend-model)

find_path(LLVM_TEST_TOOLS FileCheck HINTS /usr/lib/llvm-19/bin REQUIRED)
find_file(LIT lit.py HINTS ${LLVM_TEST_TOOLS}/../build/utils/lit REQUIRED)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} lit/*)
list(FILTER folders EXCLUDE REGEX "\\.py$|Inputs|__pycache__")
foreach(folder IN LISTS folders)
  clmend_test(${folder} ${Python3_EXECUTABLE} ${LIT} -v -j 1 ${CMAKE_CURRENT_SOURCE_DIR}/${folder}
    -Dbinaries=${bin} -Dllvm=${LLVM_TEST_TOOLS} -Doutput=${CMAKE_CURRENT_BINARY_DIR}/lit)
endforeach()

include(images.cmake)
add_subdirectory(api)
add_subdirectory(bench)
add_subdirectory(calls)
add_subdirectory(compare)
add_subdirectory(drivers)
add_subdirectory(generator)
add_subdirectory(groups)
add_subdirectory(numbers)
add_subdirectory(package)
add_subdirectory(stored)
add_subdirectory(manual)

foreach(driver pocl rusticl clover)
  foreach(kind mends features groups)
    clmend_driver_test(${kind} ${driver} COMMAND ${bin}/run-kernel ${CMAKE_CURRENT_SOURCE_DIR}/cases/${kind})
  endforeach()
  clmend_driver_test(opt-in ${driver} FLAGS --enable demote-fp64,narrow-long-long
    COMMAND ${bin}/run-kernel ${CMAKE_CURRENT_SOURCE_DIR}/cases/opt-in)
endforeach()
