function(clmend_package_test name script)
  clmend_test(package/${name} ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR} ${ARGN})
endfunction()

clmend_package_test(fetch-content fetch-content)
# It builds all of clmend again.
set_tests_properties(package/fetch-content PROPERTIES TIMEOUT 2400 COST 1000)

if(CLMEND_INSTALL)
  clmend_package_test(examples/ninja examples Ninja)
  clmend_package_test(examples/make examples "Unix Makefiles")
  # The last argument is BUILD_SHARED_LIBS.
  clmend_package_test(rebuilds/ninja rebuilds Ninja ON)
  clmend_package_test(rebuilds/make rebuilds "Unix Makefiles" OFF)
  foreach(script mistakes pkg-config runtime cpack)
    clmend_package_test(${script} ${script})
  endforeach()
endif()

# Never built: it gives clang-tidy the flags and the header that this stand-alone example needs.
set(example ${PROJECT_SOURCE_DIR}/examples/build-step)
add_library(build-step-lint OBJECT EXCLUDE_FROM_ALL ${example}/main.cpp)
target_compile_definitions(build-step-lint PRIVATE CL_TARGET_OPENCL_VERSION=110)
clmend_add_kernels(build-step-lint SOURCES ${example}/kernels/blur.cl)
