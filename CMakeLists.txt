cmake_minimum_required(VERSION 3.22)
project(
  cine
  VERSION 0.1.0
  DESCRIPTION "Checks, bounds, bakes and plays game cutscenes and dialogue"
  LANGUAGES C CXX)

option(CINE_BUILD_TOOLS "Build the cine program; without it only glm is needed"
       ${PROJECT_IS_TOP_LEVEL})
option(CINE_BUILD_LUA "Build cine::lua, the script API; the program needs it" ${CINE_BUILD_TOOLS})
option(CINE_BUILD_TESTS "Build the tests" OFF)
option(CINE_BUILD_SHARED "Also build the runtime as a shared library" ${PROJECT_IS_TOP_LEVEL})
option(CINE_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(CINE_STATIC "Link the program statically, as far as the packages allow" OFF)
option(CINE_UNITY_BUILD "Compile each folder as one unit" ON)
option(CINE_WERROR "Treat compiler warnings as errors" OFF)
set(CINE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(scripts/cmake/options.cmake)

include(scripts/cmake/cine_bake.cmake)
if(CINE_STATIC)
  list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()

add_subdirectory(runtime)
if(CINE_BUILD_TOOLS)
  include(scripts/cmake/packages.cmake)
  include(scripts/cmake/embed.cmake)
  add_subdirectory(compiler)
  add_subdirectory(validate)
  add_subdirectory(cli)
endif()
if(CINE_INSTALL)
  include(scripts/cmake/install.cmake)
endif()
if(CINE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
