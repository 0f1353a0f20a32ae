# The tests of a build with CLMEND_SANITIZE. The hosts link the runtime, and use the tool of the
# ordinary build, which CLMEND_TOOL names.
target_link_libraries(host-tests PRIVATE clmend::OpenCL)
add_custom_target(sanitized DEPENDS host-tests unit-tests)

# clmend_sanitized_test(name driver filter [VARIABLE=value...])
function(clmend_sanitized_test name driver filter)
  set(options halt_on_error=1:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/host)
  clmend_test(${name}/${driver} env ${ARGN} ASAN_OPTIONS=detect_leaks=0 TSAN_OPTIONS=${options}/tsan.supp
    ${CMAKE_CURRENT_SOURCE_DIR}/tools/with-driver ${driver} ${bin}/host-tests --gtest_filter=${filter})
endfunction()

clmend_sanitized_test(threads pocl "Threads.*" CLMEND_TARGET=no-images)
if(CLMEND_SANITIZE MATCHES address)
  add_subdirectory(fuzz)
  add_dependencies(sanitized fuzz)
  clmend_sanitized_test(emulated pocl "-Threads.*:MultiDevice.*" CLMEND_TARGET=no-images TEST_DRAWS=4)
  clmend_sanitized_test(mixed pocl "MixedImages.*:*WithRg.*:ReadWriteImages.*")
endif()
