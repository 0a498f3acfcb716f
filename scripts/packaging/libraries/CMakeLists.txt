# The libraries that have no CMake build of their own, for a cross compiler. SOURCES is the folder of
# the unpacked source packages, and ICU_DATA the C file that holds ICU's data.
cmake_minimum_required(VERSION 3.22)
project(cine_libraries LANGUAGES C CXX)

function(add_installed_library name)
  file(GLOB sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/(lua|luac|onelua)\\.c$")
  add_library(${name} STATIC ${sources})
  install(TARGETS ${name})
endfunction()

function(install_pkg_config package library flags)
  file(WRITE ${PROJECT_BINARY_DIR}/${package}.pc
       "Name: ${package}\nDescription: ${package}\nVersion: 0\n"
       "Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${library}\nCflags: -I${CMAKE_INSTALL_PREFIX}/include ${flags}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${package}.pc DESTINATION lib/pkgconfig)
endfunction()

set(lua ${SOURCES}/lua5.4/src)
add_installed_library(lua5.4 ${lua}/*.c)
# Debian's own build writes this header, which only says where modules are found.
file(WRITE ${PROJECT_BINARY_DIR}/lua5.4-deb-multiarch.h "#define DEB_HOST_MULTIARCH \"none\"\n")
target_include_directories(lua5.4 PRIVATE ${PROJECT_BINARY_DIR})
install(FILES ${lua}/lua.h ${lua}/lua.hpp ${lua}/luaconf.h ${lua}/lauxlib.h ${lua}/lualib.h
              ${PROJECT_BINARY_DIR}/lua5.4-deb-multiarch.h DESTINATION include/lua5.4)

set(icu ${SOURCES}/icu/source/common)
add_installed_library(icuuc ${icu}/*.cpp ${ICU_DATA})
target_include_directories(icuuc PRIVATE ${icu})
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION U_STATIC_IMPLEMENTATION UCONFIG_NO_FILE_IO=1
                                         U_ENABLE_DYLOAD=0)
set_source_files_properties(${ICU_DATA} PROPERTIES COMPILE_OPTIONS -UU_COMMON_IMPLEMENTATION)
install(DIRECTORY ${icu}/unicode TYPE INCLUDE)
install_pkg_config(icu-uc icuuc -DU_STATIC_IMPLEMENTATION)

# Of these two, cine needs only SHA-256 and the reader of a stream's header.
add_installed_library(md ${SOURCES}/libmd/src/sha2.c)
file(WRITE ${PROJECT_BINARY_DIR}/config.h "")
target_include_directories(md PRIVATE ${SOURCES}/libmd/include ${PROJECT_BINARY_DIR})
install(FILES ${SOURCES}/libmd/include/sha2.h TYPE INCLUDE)
install_pkg_config(libmd md "")

add_installed_library(opusfile ${SOURCES}/opusfile/src/info.c ${SOURCES}/opusfile/src/internal.c)
target_include_directories(opusfile PRIVATE ${SOURCES}/opusfile/include ${SOURCES}/opus/include
                                            ${CMAKE_INSTALL_PREFIX}/include)
install(DIRECTORY ${SOURCES}/opusfile/include/ ${SOURCES}/opus/include/ DESTINATION include/opus)
install_pkg_config(opusfile opusfile -I${CMAKE_INSTALL_PREFIX}/include/opus)

# These are headers alone, so the installed ones serve any system.
install(DIRECTORY /usr/include/fast_float /usr/include/glm /usr/include/rapidjson TYPE INCLUDE)
install(FILES /usr/include/tiny_gltf.h TYPE INCLUDE)
add_library(glm INTERFACE)
install(TARGETS glm EXPORT glm-config INCLUDES DESTINATION include)
install(EXPORT glm-config NAMESPACE glm:: DESTINATION lib/cmake/glm)
