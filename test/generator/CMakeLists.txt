set(compare ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py ${bin}/clmend)
clmend_test(generator/valid ${compare} --seed 2)
# Between them these fire every expected rewrite. A change to the idioms may call for other seeds.
clmend_test(generator/lenient ${compare} --seed 5 11)
