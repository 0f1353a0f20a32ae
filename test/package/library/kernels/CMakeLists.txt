find_package(clmend REQUIRED)

set(FACTOR 2 CACHE STRING "What the first kernel multiplies by")
set(SECOND_CHOICES "" CACHE STRING "More arguments for the second kernel")
clmend_add_kernels(answers SOURCES first.cl TARGETS cl1.1 OPTIONS -Iinclude "-DFACTOR=${FACTOR}")
clmend_add_kernels(answers SOURCES second-one.cl TARGETS board.json ${SECOND_CHOICES})
clmend_add_kernels(host SOURCES third.cl TARGETS cl1.1 board.json
  ENABLE demote-fp64 narrow-long-long DESTINATION share/kernels)
