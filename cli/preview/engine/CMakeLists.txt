# The preview's page plays with the runtime and the simulation, compiled to WebAssembly. This makes
# `engine_bytes.cpp`, which holds that module. The compiler is not the project's, so the rules are
# written out.

set(CINE_PREVIEW_ENGINE "" CACHE FILEPATH "An engine.wasm from another build of these sources, to use as it is")
set(CINE_WASM_FLAGS "" CACHE STRING "More options for the preview's compiler, such as --sysroot")
find_program(CINE_WASM_CXX NAMES clang++-16 clang++ NO_CMAKE_FIND_ROOT_PATH DOC "A Clang that can build for WASI")

separate_arguments(extra_flags UNIX_COMMAND "${CINE_WASM_FLAGS}")
# Debian's Clang 16 does not look in the folder where its own package puts the C++ headers.
set(compiler ${CINE_WASM_CXX} --target=wasm32-wasi ${extra_flags} -isystem/usr/include/wasm32-wasi/c++/v1)

function(cine_can_build_engine result)
  set(probe ${CMAKE_CURRENT_BINARY_DIR}/probe.cpp)
  file(WRITE ${probe} "#include <string>\nint main(int count, char**) { return std::to_string(count)[0]; }\n")
  execute_process(COMMAND ${compiler} -fno-exceptions ${probe} -o ${probe}.wasm RESULT_VARIABLE status
                  OUTPUT_QUIET ERROR_QUIET)
  string(COMPARE EQUAL "${status}" 0 works)
  set(${result} ${works} PARENT_SCOPE)
endfunction()

# The packages that it uses are headers alone. They come last, as their folder may hold the
# system's C library too.
function(cine_engine_options result)
  set(options -std=c++20 -Os -DNDEBUG -DFMT_HEADER_ONLY -DCINE_VERSION_TEXT=\"${PROJECT_VERSION}\" -ffp-contract=off
              -fignore-exceptions -Wall -Wextra -Wshadow -Wno-missing-field-initializers
              -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/runtime/include)
  if(CINE_WERROR)
    list(APPEND options -Werror)
  endif()
  foreach(header glm/glm.hpp fmt/core.h rapidjson/reader.h fast_float/fast_float.h)
    string(MAKE_C_IDENTIFIER engine_${header} folder)
    find_path(${folder} ${header} REQUIRED)
    list(APPEND options -idirafter${${folder}})
  endforeach()
  list(REMOVE_DUPLICATES options)
  set(${result} ${options} PARENT_SCOPE)
endfunction()

function(cine_build_engine module)
  get_target_property(runtime cine_runtime SOURCES)
  list(TRANSFORM runtime PREPEND runtime/)
  get_target_property(simulation cine_sim SOURCES)
  list(FILTER simulation INCLUDE REGEX "^sim/")
  list(TRANSFORM simulation PREPEND validate/)
  set(base json_writer log_commands numbers printable quoting read_number strings utf8)
  list(TRANSFORM base REPLACE "(.+)" "compiler/base/\\1.cpp")
  set(own cue_log exports frames library playthrough rig_views route seating story_values substitutes trail way_to_node)
  list(TRANSFORM own REPLACE "(.+)" "cli/preview/engine/\\1.cpp")

  # Each folder is one unit, as in the rest of the build.
  foreach(source IN LISTS runtime simulation base own ITEMS compiler/geometry/scenery.cpp)
    get_filename_component(folder ${source} DIRECTORY)
    string(MAKE_C_IDENTIFIER ${folder} unit)
    list(APPEND units ${unit})
    string(APPEND text_of_${unit} "#include \"${source}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES units)
  cine_engine_options(options)
  foreach(unit IN LISTS units)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${unit}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "${text_of_${unit}}")
    add_custom_command(
      OUTPUT ${source}.o
      COMMAND ${compiler} ${options} -MD -MF ${source}.d -c ${source} -o ${source}.o
      DEPENDS ${source}
      DEPFILE ${source}.d
      COMMENT "Building ${unit} for the preview's page"
      VERBATIM)
    list(APPEND objects ${source}.o)
  endforeach()
  add_custom_command(
    OUTPUT ${module}
    COMMAND ${compiler} -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=1048576 ${objects} -o ${module}
    DEPENDS ${objects}
    VERBATIM)
endfunction()

set(module ${CINE_PREVIEW_ENGINE})
if(NOT module)
  cine_can_build_engine(can_build)
  if(can_build)
    set(module ${PROJECT_BINARY_DIR}/engine.wasm)
    cine_build_engine(${module})
  else()
    message(WARNING "No Clang for WASI was found, so the pages of `cine preview` will not play. See docs/builds.md.")
  endif()
endif()

set(script ${PROJECT_SOURCE_DIR}/scripts/cmake/embed_engine.cmake)
set(source ${CMAKE_CURRENT_BINARY_DIR}/engine_bytes.cpp)
add_custom_command(OUTPUT ${source} COMMAND ${CMAKE_COMMAND} -Dmodule=${module} -Dsource=${source} -P ${script}
                   DEPENDS ${module} ${script} VERBATIM)
add_library(cine_preview_engine STATIC ${source})
target_compile_features(cine_preview_engine PRIVATE cxx_std_20)
