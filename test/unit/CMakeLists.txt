find_package(GTest REQUIRED)
add_executable(unit-tests)
clmend_add_folders(unit-tests .)
target_compile_definitions(unit-tests PRIVATE PROJECT="${PROJECT_SOURCE_DIR}"
  STORED="${PROJECT_SOURCE_DIR}/test/stored/files/")
target_link_libraries(unit-tests PRIVATE clmend-core GTest::gtest_main)
clmend_test(unit ${bin}/unit-tests)
