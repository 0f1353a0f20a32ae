# For a long run: test/generator/compare.py build/bin/clmend --seed 100 --count 50 --ways pocl oclgrind
# On Clover many seeds differ, some of them even with the rewrites that it can do without switched off.
set(compare ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py ${bin}/clmend)
clmend_test(generator/valid ${compare} --seed 2)
# Between them these fire every expected rewrite. A change to the idioms may call for other seeds.
clmend_test(generator/lenient ${compare} --seed 5 11)
