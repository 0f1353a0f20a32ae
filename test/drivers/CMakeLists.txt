# The host tests on each driver. known.toml lists those that fail.

# clmend_host_run(setup driver filter [FLAGS flag...] [ENV VARIABLE=value...])
function(clmend_host_run setup driver filter)
  cmake_parse_arguments(run "" "" "ENV;FLAGS" ${ARGN})
  clmend_test(${setup}/${driver} env ${run_ENV}
    ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/run.py --filter=${filter} ${setup}/${driver}
    ${CMAKE_CURRENT_SOURCE_DIR}/../tools/with-driver ${driver} ${bin}/clmend run ${run_FLAGS} -- ${bin}/host-tests)
  set(runs ${runs} ${setup}/${driver} PARENT_SCOPE)
endfunction()

# Every test runs here, but for those that need the driver's images or a second PoCL device.
# Each draw and each kind costs a build, so the widest sweep goes to Oclgrind, whose builds are quick.
set(needDriversImages "AsDriver.*:MixedCommandBuffer.*")
set(needOwnSetup "DriversBinary.*:UnknownMacro.*:NoVolumeWrites.*:Offered*")
clmend_host_run(emulated oclgrind "-${needOwnSetup}:${needDriversImages}" FLAGS --enable lower-images
  ENV TEST_SEED=4 TEST_CYCLES=2000)
clmend_host_run(emulated pocl "-${needOwnSetup}:${needDriversImages}:MultiDevice.*" FLAGS --target no-images
  ENV TEST_SEED=1 TEST_DRAWS=8 TEST_KINDS=1)
clmend_host_run(emulated rusticl "-${needOwnSetup}:${needDriversImages}" FLAGS --enable lower-images
  ENV TEST_SEED=3 TEST_DRAWS=12 TEST_KINDS=1 TEST_CYCLES=2000)
clmend_host_run(emulated clover "-${needOwnSetup}" ENV TEST_SEED=5 TEST_DRAWS=4 TEST_KINDS=1 TEST_CYCLES=2000)
set_tests_properties(emulated/pocl emulated/clover PROPERTIES COST 150)

clmend_host_run(devices pocl "MultiDevice.*" FLAGS --target no-images ENV "POCL_DEVICES=pthread pthread")
clmend_host_run(generic pocl "ImageProperty.*:ImageBounds.*" FLAGS --target no-images
  ENV CLMEND_VARIANTS=0 TEST_SEED=2 TEST_DRAWS=8 TEST_KINDS=1)
clmend_host_run(no-image3d pocl "MixedImages.*:ImageKernel.TwoAndThree*:ProgramLink.*" FLAGS --target no-image3d)
clmend_host_run(no-3d-writes rusticl "NoVolumeWrites.*" FLAGS --target cl1.2)

# Where the driver has double, it is taken away or the emulation is forced.
clmend_host_run(offered rusticl "Offered*" FLAGS --offer all)
clmend_host_run(offered pocl "Offered*" FLAGS --offer all --enable emulate-fp64)
clmend_host_run(offered clover "Offered.*:OfferedSubGroups.*" FLAGS --offer all --target cl1.2)

# With no flag, the driver's images and clmend's work together. The other tests would judge only
# the driver's.
set(mixed "${needDriversImages}:MixedImages.*:*WithRg.*:*.RoundTrips*:WorkGroups.*")
set(more "ImageParent.*:ReadWriteImages.*:Program.*:Kernel*:Rebuild.*:Threads.*")
clmend_host_run(mixed pocl "${mixed}:${more}:CommandBuffer.*:Lifetimes.Every*:DriversBinary.TakesAddedFormat")
set_tests_properties(mixed/pocl PROPERTIES COST 150)
clmend_host_run(mixed rusticl "${mixed}:${more}:DriversBinary.*:UnknownMacro.*")
clmend_host_run(mixed oclgrind ${mixed}) # It has CL_RG, so little is mixed.

find_package(GTest REQUIRED)
add_executable(reproducers faults_test.cpp features_test.cpp)
set_target_properties(reproducers PROPERTIES UNITY_BUILD ON)
target_link_libraries(reproducers PRIVATE host-support GTest::gtest_main)
clmend_test(reproducers env "POCL_DEVICES=pthread pthread"
  ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/reproduce.py ${bin}/reproducers ${runs})
