# Plain OpenCL hosts, run through clmend.

clmend_driver_test(level-set clover COMMAND ${bin}/level-set --iterations 10 --picture clover.png)
clmend_driver_test(level-set pocl FLAGS --target no-image3d COMMAND ${bin}/level-set --picture pocl.png)
clmend_driver_test(level-set oclgrind FLAGS --enable lower-images
  COMMAND ${bin}/level-set --size 12 --iterations 2 --picture oclgrind.png)

clmend_test(reference ${bin}/host-tests --gtest_filter=Reference.*)

# With every image emulated, nearly the whole suite applies.
set(sampling "ImageProperty.*:ImageBounds.*")
set(stress "Threads.*:Lifetimes.*")
clmend_host_test(emulated pocl "-${sampling}:${stress}:${notEmulated}" FLAGS --target no-images)
clmend_host_test(specialised pocl ${sampling} FLAGS --target no-images)
clmend_host_test(generic pocl ${sampling} FLAGS --target no-images ENV CLMEND_VARIANTS=0 TEST_SEED=2)
clmend_host_test(devices pocl "MultiDevice.*" FLAGS --target no-images ENV "POCL_DEVICES=pthread pthread")
clmend_host_test(emulated rusticl "ImageKernel.*:ImageProperty.*:Program.*"
  FLAGS --enable lower-images ENV TEST_DRAWS=12 TEST_SEED=3)
clmend_host_test(emulated oclgrind "ImageKernel.*:${sampling}"
  FLAGS --enable lower-images ENV TEST_DRAWS=12 TEST_SEED=4)
# Clover is OpenCL 1.1. It also reads a kernel's arguments when the kernel runs, counts no mappings,
# and has its own error code for a kernel of a failed build.
set(poclOnly "MultiDevice.*:SubDevices.*:*CommandBuffer.*:NativeKernel.*:ImageProfiling.*")
clmend_host_test(emulated clover
  "-${poclOnly}:${stress}:AsDriver.*:IntelExtension.*:*Link*:KernelClone.*:KernelInfo.*:*WithProperties.*:*.LaunchWaitsAndKeepsItsArguments:*.MapsRegionForReading*:*.RecoversFromFailedBuild"
  ENV TEST_DRAWS=12 TEST_SEED=5)

# With no flag, the driver's images and clmend's work together.
set(mixed "MixedImages.*:BinaryWithRg.*:ReadWriteImages.*:Program.*:Kernel*:*.RoundTrips*")
clmend_host_test(mixed pocl "${mixed}:LinkWithRg.*:AsDriver.*:*CommandBuffer.*:ImageParent.*:Rebuild.*:WorkGroups.*")
clmend_host_test(mixed rusticl ${mixed}) # It cannot link units that need different SPIR-V versions.
clmend_host_test(mixed oclgrind "MixedImages.*:*.RoundTripsThroughCopyKernel")
clmend_host_test(no-image3d pocl "MixedImages.*:ImageKernel.TwoAndThree*:ProgramLink.*" FLAGS --target no-image3d)

clmend_host_test(stress pocl ${stress} FLAGS --target no-images)
clmend_host_test(mixed-stress pocl "Threads.*:Lifetimes.Every*")
clmend_host_test(stress rusticl "Threads.*" FLAGS --enable lower-images)
