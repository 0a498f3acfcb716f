# A game that builds Lua itself names that target here, so that there is only one Lua.
set(CINE_LUA_TARGET "" CACHE STRING "The game's own Lua 5.4 target; by default the system's is found")

cine_add_library(cine_lua arguments.cpp binding.cpp camera.cpp flags.cpp handlers.cpp plays.cpp story.cpp
                 values.cpp)
add_library(cine::lua ALIAS cine_lua)
target_include_directories(cine_lua PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_features(cine_lua PRIVATE cxx_std_20)
target_link_libraries(cine_lua PUBLIC cine_runtime)
set_target_properties(cine_lua PROPERTIES POSITION_INDEPENDENT_CODE ON
                                          ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT MSVC)
  # Like the runtime, it links with a C compiler.
  target_compile_options(cine_lua PRIVATE -fno-exceptions -fno-rtti -U_GLIBCXX_ASSERTIONS)
endif()

if(CINE_LUA_TARGET)
  target_link_libraries(cine_lua PUBLIC ${CINE_LUA_TARGET})
else()
  include(${PROJECT_SOURCE_DIR}/scripts/cmake/find_lua.cmake)
  cine_find_lua(REQUIRED)
  target_link_libraries(cine_lua PUBLIC cine::system_lua)
endif()
