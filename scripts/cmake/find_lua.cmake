# The system's Lua 5.4 as the target cine::system_lua. CMake's own module makes none.
find_package(Lua 5.4 EXACT REQUIRED)
if(NOT TARGET cine::system_lua)
  add_library(cine::system_lua INTERFACE IMPORTED GLOBAL)
  target_include_directories(cine::system_lua SYSTEM INTERFACE ${LUA_INCLUDE_DIR})
  target_link_libraries(cine::system_lua INTERFACE ${LUA_LIBRARIES})
endif()
