# The packages of the toolchain, all from the system. The runtime needs only glm.

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)

# These have no CMake package that is the same on every system.
function(cine_find_library target header)
  string(MAKE_C_IDENTIFIER ${target} variable)
  find_path(${variable}_INCLUDE_DIR ${header} REQUIRED)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} SYSTEM INTERFACE ${${variable}_INCLUDE_DIR})
  if(ARGN)
    find_library(${variable}_LIBRARY NAMES ${ARGN} REQUIRED)
    target_link_libraries(${target} INTERFACE ${${variable}_LIBRARY})
  endif()
endfunction()

cine_find_library(deps::libyaml yaml.h yaml)
cine_find_library(deps::yaml_cpp yaml-cpp/yaml.h yaml-cpp)
cine_find_library(deps::utf8proc utf8proc.h utf8proc)
cine_find_library(deps::rapidjson rapidjson/reader.h)

# Few systems have static builds of fmt and spdlog, but both also work as headers alone.
set(cine_fmt fmt::fmt)
set(cine_spdlog spdlog::spdlog)
if(CINE_STATIC)
  set(cine_fmt fmt::fmt-header-only)
  set(cine_spdlog spdlog::spdlog_header_only)
  set_target_properties(spdlog::spdlog_header_only PROPERTIES INTERFACE_LINK_LIBRARIES "${cine_fmt};Threads::Threads")
  set(shared_libraries ${deps__libyaml_LIBRARY} ${deps__yaml_cpp_LIBRARY} ${deps__utf8proc_LIBRARY} ${LUA_LIBRARY})
  list(FILTER shared_libraries INCLUDE REGEX "\\.(so|dylib)$")
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT shared_libraries)
    set(cine_program_link_options -static LINKER:--gc-sections)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set(cine_program_link_options -static-libstdc++ -static-libgcc)
  endif()
endif()
