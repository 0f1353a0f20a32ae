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

clmend_sanitized_test(threads pocl "Threads.*" CLMEND_TARGET=no-images)
if(CLMEND_SANITIZE MATCHES address)
  add_subdirectory(fuzz)
  add_dependencies(sanitized fuzz)
  # These need the driver's own images, two devices or Intel's runtime.
  set(notEmulated "AsDriver.*:MixedCommandBuffer.*:MultiDevice.*:IntelExtension.*")
  clmend_sanitized_test(emulated pocl "-Threads.*:${notEmulated}" CLMEND_TARGET=no-images
    TEST_DRAWS=4 TEST_KINDS=1 TEST_CYCLES=20000)
  clmend_sanitized_test(mixed pocl "MixedImages.*:*WithRg.*:ReadWriteImages.*:AsDriver.*:*CommandBuffer.*")
endif()
