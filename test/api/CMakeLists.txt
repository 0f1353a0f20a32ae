find_package(GTest REQUIRED)

add_library(api-cases OBJECT api_test.cpp)
target_link_libraries(api-cases PRIVATE host-support GTest::gtest)
clmend_add_kernels(api-cases SOURCES width.cl TARGETS no-images cl1.2 OPTIONS -DBASE=40)
clmend_add_kernels(api-cases SOURCES halve.cl TARGETS nvidia)

# The order of the libraries decides whether the host's OpenCL calls pass through clmend.
add_executable(api-tests $<TARGET_OBJECTS:api-cases>)
target_link_libraries(api-tests PRIVATE clmend::OpenCL host-support GTest::gtest_main)
add_executable(api-tests-beside $<TARGET_OBJECTS:api-cases>)
target_link_libraries(api-tests-beside PRIVATE -Wl,--no-as-needed -lOpenCL clmend::clmend host-support GTest::gtest_main)

set(on ${CMAKE_CURRENT_SOURCE_DIR}/../tools/with-driver)
clmend_test(api/pocl ${on} pocl ${bin}/api-tests --gtest_filter=Api.*:Adapted.*:OnPocl.*)
clmend_test(api/clover ${on} clover ${bin}/api-tests --gtest_filter=Api.*:Adapted.*:OnClover.*)
clmend_test(api/rusticl ${on} rusticl ${bin}/api-tests --gtest_filter=Api.*:Adapted.*:OnRusticl.*)
clmend_test(api/under-run ${on} clover ${bin}/clmend run -- ${bin}/api-tests --gtest_filter=Api.*:Adapted.*)
clmend_test(api/no-tool env CLMEND_TOOL=/nonexistent ${on} clover ${bin}/api-tests --gtest_filter=*.*Bundle*:-OnPocl.*:OnRusticl.*:Beside*)
clmend_test(api/beside-pocl ${on} pocl ${bin}/api-tests-beside --gtest_filter=Api.*:OnPocl.ChoosesNative*)
clmend_test(api/beside-clover ${on} clover ${bin}/api-tests-beside --gtest_filter=BesideClover.*)
clmend_test(api/early ${on} clover ${bin}/clmend run -- ${bin}/api-tests-beside --gtest_filter=Early.*)
