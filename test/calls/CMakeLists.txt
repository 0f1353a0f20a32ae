# Newer calls on older drivers, out-of-order queues, offered versions and new memory.
find_package(GTest REQUIRED)
add_executable(call-tests)
clmend_add_folders(call-tests .)
target_link_libraries(call-tests PRIVATE host-support GTest::gtest_main)

add_library(old-driver MODULE old_driver/old_driver.cpp)
target_compile_definitions(old-driver PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_include_directories(old-driver SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(old-driver PRIVATE ${CMAKE_DL_LIBS})

# clmend_call_test(name driver filter [OLD how] [FLAGS flag...]). With OLD, the driver is made one of
# OpenCL 1.1; old_driver.cpp has the ways.
function(clmend_call_test name driver filter)
  cmake_parse_arguments(test "" "OLD" "FLAGS" ${ARGN})
  if(test_OLD)
    set(aged sh -c "OLD_DRIVER=$(cat $OCL_ICD_VENDORS) OLD_ENTRIES=${test_OLD} OCL_ICD_VENDORS=$0 exec \"$@\""
      $<TARGET_FILE:old-driver>)
  endif()
  clmend_test(calls/${name}/${driver} env MALLOC_PERTURB_=90 ${PROJECT_SOURCE_DIR}/test/tools/with-driver ${driver}
    ${aged} ${bin}/clmend run ${test_FLAGS} -- ${bin}/call-tests --gtest_filter=${filter})
endfunction()

clmend_call_test(newer clover "NewerCalls.*")
clmend_call_test(newer oclgrind "NewerCalls.*")
clmend_call_test(null clover "NewerCalls.*:Old*" OLD null)
clmend_call_test(null pocl "NewerCalls.*:Old*" OLD null FLAGS --disable lower-images)
clmend_call_test(short pocl "NewerCalls.*:Old*" OLD short)
clmend_call_test(withheld clover "Withheld.*" OLD null FLAGS --disable supply-newer-calls)

# PoCL has such queues of its own, and shows that the tests ask for no more than they give.
clmend_call_test(queues rusticl "LooseQueue.*")
clmend_call_test(queues pocl "LooseQueue.*")
clmend_call_test(refused-queues rusticl "RefusedQueue.*" FLAGS --disable order-queues)

clmend_call_test(version-1.2 clover "Version12.*" FLAGS --offer opencl-1.2)
clmend_call_test(version-1.2-null clover "Version12.*" OLD null FLAGS --offer opencl-1.2)
clmend_call_test(version-3.0-null clover "Version30.*" OLD null FLAGS --offer opencl-3.0)

foreach(driver pocl rusticl clover oclgrind)
  clmend_call_test(version-3.0 ${driver} "Version30.*" FLAGS --offer opencl-3.0)
  clmend_call_test(zeroed ${driver} "Zeroed.*" FLAGS --enable zero-memory)
endforeach()
clmend_call_test(zeroed-null pocl "Zeroed.*" OLD null FLAGS --enable zero-memory)
# Groups of 6 are folded here.
clmend_call_test(zeroed-refit pocl "Zeroed.LocalArguments" FLAGS --enable zero-memory)
set_property(TEST calls/zeroed-refit/pocl APPEND PROPERTY ENVIRONMENT POCL_MAX_WORK_GROUP_SIZE=4)
clmend_call_test(links pocl "LinkOptions.*" FLAGS --enable keep-nans)
