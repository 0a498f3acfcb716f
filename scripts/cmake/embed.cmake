# cine_embed(TARGET FILE...): compiles text files into a target, for `embedded` of
# cli/platform/embedded.hpp to give. The paths start at the current folder.
function(cine_embed target)
  set(rows "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND rows "    {\"${path}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded_files.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
endfunction()
