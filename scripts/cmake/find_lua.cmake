# cine_find_lua([REQUIRED|QUIET]): the system's Lua 5.4 as the target cine::system_lua. CMake's own
# module makes none.
function(cine_find_lua)
  find_package(Lua 5.4 EXACT ${ARGN})
  if(LUA_FOUND AND NOT TARGET cine::system_lua)
    add_library(cine::system_lua INTERFACE IMPORTED GLOBAL)
    target_include_directories(cine::system_lua SYSTEM INTERFACE ${LUA_INCLUDE_DIR})
    # The module's list has the path of libm.a in a static build, which a dynamic one cannot use.
    target_link_libraries(cine::system_lua INTERFACE ${LUA_LIBRARY} ${CMAKE_DL_LIBS} $<$<BOOL:${UNIX}>:m>)
  endif()
endfunction()
