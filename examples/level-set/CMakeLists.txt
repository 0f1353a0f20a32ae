# A plain OpenCL host: it knows nothing of clmend.
find_package(OpenCL REQUIRED)
find_package(CLI11 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

get_filename_component(kernel ../../kernels/examples/level_set.cl ABSOLUTE)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel})
file(READ ${kernel} kernel_text)
configure_file(kernel.hpp.in kernel.hpp @ONLY)

# Everything but the command line, so that benchmarks can use it too.
add_library(level-set-core STATIC device.cpp picture.cpp reference.cpp volume.cpp)
set_target_properties(level-set-core PROPERTIES UNITY_BUILD ON)
target_compile_features(level-set-core PUBLIC cxx_std_20)
target_compile_definitions(level-set-core PUBLIC
  CL_TARGET_OPENCL_VERSION=300
  CL_USE_DEPRECATED_OPENCL_1_1_APIS
  CL_USE_DEPRECATED_OPENCL_1_2_APIS)
target_include_directories(level-set-core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(level-set-core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(level-set-core SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(level-set-core PUBLIC OpenCL::OpenCL)

add_executable(level-set main.cpp)
target_link_libraries(level-set PRIVATE level-set-core CLI11::CLI11)
