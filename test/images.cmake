# The demo, run through clmend.

clmend_driver_test(level-set clover COMMAND ${bin}/level-set --iterations 10 --picture clover.png)
clmend_driver_test(level-set pocl FLAGS --target no-image3d COMMAND ${bin}/level-set --picture pocl.png)
clmend_driver_test(level-set oclgrind FLAGS --enable lower-images
  COMMAND ${bin}/level-set --size 12 --iterations 2 --picture oclgrind.png)
