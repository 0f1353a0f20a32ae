set(compare ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py ${bin}/clmend)
clmend_test(generator ${compare} --seed 0 --count 30)
