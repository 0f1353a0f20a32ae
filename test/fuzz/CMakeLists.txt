add_executable(fuzz fuzz.cpp)
target_link_libraries(fuzz PRIVATE clmend-core)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

# New inputs go to the first folder. Those in corpus/ are seeds and past findings.
file(GLOB parsers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/corpus corpus/*)
foreach(parser IN LISTS parsers)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${parser})
  clmend_test(fuzz/${parser} env PARSER=${parser} ${bin}/fuzz -seed=1 -runs=20000 -max_total_time=5 -timeout=20
    ${parser} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${parser})
endforeach()
