# Debian's gmpy2 and pyopencl belong to Debian's interpreter.
set(python /usr/bin/python3 -B)
set(check ${python} ${CMAKE_CURRENT_SOURCE_DIR}/check.py --quick --count 300)
set(emulated --enable emulate-fp16,emulate-fp64)

clmend_test(numbers/judge ${python} ${CMAKE_CURRENT_SOURCE_DIR}/self_test.py)
clmend_driver_test(numbers rusticl FLAGS ${emulated} COMMAND ${check})
foreach(driver pocl clover)
  clmend_driver_test(numbers ${driver} FLAGS ${emulated} COMMAND ${check} --group arithmetic conversions)
endforeach()
