# clmend_add_folders(target folder...): adds the .cpp files of the folders, which are relative to the
# current one. Each folder is compiled as one unit, since most of the compiler's time goes into
# headers. So a name that is private to a file must be unique in its folder.
function(clmend_add_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    target_sources(${target} PRIVATE ${sources})
  endforeach()
endfunction()
