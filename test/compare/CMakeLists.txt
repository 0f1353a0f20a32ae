foreach(suite piglit opencv ffmpeg pyopencl darktable)
  clmend_test(compare/${suite} ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py ${bin}
    --quick --suite ${suite} --work ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
