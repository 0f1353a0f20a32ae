# The later seeds fire the rewrites that the first ones do not. A change to the rules may call for others.
set(seeds 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 37 59 167 195 281 415 433 513 624 795 981 1077 1989)
clmend_test(generator ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py ${bin}/clmend
  --seed ${seeds} --all-rewrites)
