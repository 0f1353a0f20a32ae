find_package(GTest REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_executable(stored-tests launches.cpp splice.cpp stored_test.cpp)
set_target_properties(stored-tests PROPERTIES UNITY_BUILD ON)
target_compile_definitions(stored-tests PRIVATE STORED="${CMAKE_CURRENT_SOURCE_DIR}/files/")
target_include_directories(stored-tests SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(stored-tests PRIVATE
  clmend::OpenCL host-reference nlohmann_json::nlohmann_json GTest::gtest_main)

# For make-blend.sh.
add_executable(save-binary EXCLUDE_FROM_ALL save_binary.cpp)
target_link_libraries(save-binary PRIVATE host-support)

# clmend_stored_test(name driver filter [VARIABLE=value...])
# With no rewriter, only the stored code can give the pixels.
function(clmend_stored_test name driver filter)
  clmend_test(stored/${name}/${driver} env CLMEND_TOOL=/nonexistent ${ARGN}
    ${CMAKE_CURRENT_SOURCE_DIR}/../tools/with-driver ${driver} ${bin}/stored-tests --gtest_filter=${filter})
  set_tests_properties(stored/${name}/${driver} PROPERTIES FAIL_REGULAR_EXPRESSION "Running 0 tests")
endfunction()

foreach(driver pocl rusticl)
  clmend_stored_test(mixed ${driver} "Mixed.*")
  clmend_stored_test(emulated ${driver} "Emulated.*" CLMEND_TARGET=no-images)
endforeach()
clmend_stored_test(no-image3d rusticl "NoImage3D.*" CLMEND_TARGET=no-image3d)
clmend_stored_test(generic pocl "Generic.*" CLMEND_TARGET=no-images CLMEND_VARIANTS=0)
clmend_stored_test(emulated clover "Emulated.Bundle:OnClover.*")
clmend_test(stored/profiles/pocl ${CMAKE_CURRENT_SOURCE_DIR}/profiles.sh ${bin})
clmend_test(stored/unchanged env -C ${CMAKE_CURRENT_SOURCE_DIR}/files sha256sum --check ../files.sha256)
