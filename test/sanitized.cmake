# The tests of a build with CLMEND_SANITIZE. The hosts link the runtime, and use the tool of the
# ordinary build, which CLMEND_TOOL names.
target_link_libraries(host-tests PRIVATE clmend::OpenCL)
add_custom_target(sanitized DEPENDS host-tests unit-tests)

# clmend_sanitized_test(name driver filter [VARIABLE=value...])
# The drivers leak, so the test Lifetimes looks for leaks instead.
function(clmend_sanitized_test name driver filter)
  clmend_test(${name}/${driver} env ${ARGN} ASAN_OPTIONS=detect_leaks=0 TSAN_OPTIONS=halt_on_error=1
    ${CMAKE_CURRENT_SOURCE_DIR}/tools/with-driver ${driver} ${bin}/host-tests --gtest_filter=${filter})
endfunction()

if(CLMEND_SANITIZE STREQUAL thread)
  clmend_sanitized_test(threads pocl "Threads.*" CLMEND_TARGET=no-images)
else()
  clmend_sanitized_test(threads rusticl "Threads.*" CLMEND_ENABLE=lower-images)
  add_subdirectory(fuzz)
  add_dependencies(sanitized fuzz)
  # Oclgrind builds ten times as fast as PoCL, which gets the tests that Oclgrind cannot pass.
  clmend_test(emulated/oclgrind env CLMEND_ENABLE=lower-images TEST_DRAWS=4 TEST_KINDS=1 TEST_CYCLES=20000
    ASAN_OPTIONS=detect_leaks=0 ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/drivers/run.py
    --filter=-AsDriver.*:MixedCommandBuffer.*:DriversBinary.*:UnknownMacro.*:NoVolumeWrites.*:Offered*
    --unlisted-only emulated/oclgrind
    ${CMAKE_CURRENT_SOURCE_DIR}/tools/with-driver oclgrind ${bin}/host-tests)
  set(beyondOclgrind "SubDevices.*:CommandBuffer.*:KernelClone.*:Lifetimes.EveryOrder*:Rebuild.Refuses*")
  clmend_sanitized_test(emulated pocl "${beyondOclgrind}:*Errors.Rejects*:*.CountsMappings:Program.Recovers*"
    CLMEND_TARGET=no-images)
  clmend_sanitized_test(mixed pocl "MixedImages.*:*WithRg.*:ReadWriteImages.*:AsDriver.*:*CommandBuffer.*")
endif()
