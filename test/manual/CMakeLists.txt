foreach(name rewrites errors man_page tables)
  clmend_test(manual/${name} ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py)
  set_tests_properties(manual/${name} PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${bin})
endforeach()

if(CLMEND_INSTALL)
  clmend_test(manual/examples ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/examples.py ${PROJECT_BINARY_DIR})
endif()
