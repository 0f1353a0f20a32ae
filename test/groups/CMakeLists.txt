set(compare ${CMAKE_CURRENT_SOURCE_DIR}/compare.sh ${bin})
clmend_test(generated-groups/oclgrind ${compare} oclgrind 0 40)
clmend_test(generated-groups/pocl ${compare} pocl 40 12)
clmend_test(generated-groups/rusticl ${compare} rusticl 52 3)
