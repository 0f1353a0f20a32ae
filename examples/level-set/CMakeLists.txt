# A plain OpenCL host: it knows nothing of clmend.
find_package(OpenCL REQUIRED)
find_package(CLI11 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)

get_filename_component(level_set_kernel ../../kernels/examples/level_set.cl ABSOLUTE)

# Everything but the command line, so that benchmarks can use it too.
add_library(level-set-core STATIC device.cpp picture.cpp reference.cpp volume.cpp)
target_compile_features(level-set-core PUBLIC cxx_std_20)
target_compile_definitions(level-set-core PUBLIC
  CL_TARGET_OPENCL_VERSION=300
  CL_USE_DEPRECATED_OPENCL_1_1_APIS
  CL_USE_DEPRECATED_OPENCL_1_2_APIS
  LEVEL_SET_KERNEL="${level_set_kernel}")
target_include_directories(level-set-core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(level-set-core SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(level-set-core PUBLIC OpenCL::OpenCL PRIVATE ${STB_LIBRARY})

add_executable(level-set main.cpp)
target_link_libraries(level-set PRIVATE level-set-core CLI11::CLI11)
set_target_properties(level-set PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
