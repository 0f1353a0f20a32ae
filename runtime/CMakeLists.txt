find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# What the tool shares with the runtime: the model and the way to a device.
add_library(clmend-model STATIC)
clmend_add_folders(clmend-model support model icd compat device)
file(GLOB targets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/targets/*.json)
clmend_embed(clmend-model builtinTargets ${targets})
target_include_directories(clmend-model PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(clmend-model SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS} ${XXHASH_INCLUDE_DIR})
target_compile_definitions(clmend-model PUBLIC
  CL_TARGET_OPENCL_VERSION=300 CLMEND_VERSION="${PROJECT_VERSION}"
  CL_USE_DEPRECATED_OPENCL_1_0_APIS CL_USE_DEPRECATED_OPENCL_1_1_APIS
  CL_USE_DEPRECATED_OPENCL_1_2_APIS CL_USE_DEPRECATED_OPENCL_2_0_APIS
  CL_USE_DEPRECATED_OPENCL_2_2_APIS)
target_compile_options(clmend-model PUBLIC -ffunction-sections -fdata-sections)
if(CLMEND_SANITIZE MATCHES address)
  target_compile_options(clmend-model PUBLIC -fsanitize=fuzzer-no-link)
endif()
target_link_libraries(clmend-model PUBLIC nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})

add_library(clmend-core STATIC doors/attachment.cpp)
clmend_add_folders(clmend-core programs images launches)
target_link_libraries(clmend-core PUBLIC clmend-model)

# These libraries live inside other people's programs. They export only C symbols, bring their own
# C++ runtime and are never unloaded.
function(clmend_add_library target version_script)
  add_library(${target} SHARED ${ARGN})
  target_link_options(${target} PRIVATE
    LINKER:--exclude-libs,ALL LINKER:--gc-sections LINKER:-z,nodelete LINKER:-Bsymbolic-functions
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/doors/${version_script}")
  if(NOT CLMEND_SANITIZE)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/doors/${version_script})
endfunction()

add_library(clmend-front OBJECT doors/front.cpp)
target_link_libraries(clmend-front PUBLIC clmend-model)

clmend_add_library(clmend-runtime runtime.map doors/c_api.cpp doors/layer.cpp)
target_link_libraries(clmend-runtime PRIVATE clmend-front clmend-core)
target_include_directories(clmend-runtime PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${OpenCL_INCLUDE_DIRS}> $<INSTALL_INTERFACE:include>)
set_target_properties(clmend-runtime PROPERTIES OUTPUT_NAME clmend VERSION ${PROJECT_VERSION} SOVERSION 0)

# The stand-in has the loader's soname. `clmend run` preloads it by a name of its own, which no
# DT_RPATH can override, and puts its folder on the search path for hosts that dlopen the loader.
clmend_add_library(clmend-stand-in front.map)
target_link_libraries(clmend-stand-in PRIVATE clmend-front clmend-runtime)
set_target_properties(clmend-stand-in PROPERTIES OUTPUT_NAME OpenCL SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/clmend INSTALL_RPATH "$ORIGIN/..")
file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/clmend)
file(CREATE_LINK libOpenCL.so.1 ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/clmend/libclmend-preload.so SYMBOLIC)

# `clmend run` has the dynamic linker load this into every process, so it brings only the C library.
if(NOT CLMEND_SANITIZE)
  add_library(clmend-watcher MODULE doors/watcher.cpp)
  target_compile_options(clmend-watcher PRIVATE -fno-exceptions)
  target_link_options(clmend-watcher PRIVATE LINKER:--as-needed)
  set_target_properties(clmend-watcher PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/clmend/watcher)
  add_dependencies(clmend-stand-in clmend-watcher)
endif()
