# How every target of the project is compiled.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(cine_options INTERFACE)
if(NOT MSVC)
  # Fused multiply-adds would make baked bytes and frames differ between processors.
  target_compile_options(cine_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                                -Wno-sign-conversion -ffp-contract=off)
  # Designated initialisers leave out members on purpose.
  target_compile_options(cine_options INTERFACE -Wno-missing-field-initializers)
  # GCC takes a folder's files for headers, and would warn of their unnamed namespaces.
  target_compile_options(cine_options INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  if(CINE_WERROR)
    target_compile_options(cine_options INTERFACE -Werror)
    # Clang 19 blames `std::stable_sort` for what GCC 12's library uses within it.
    target_compile_options(cine_options INTERFACE $<$<CXX_COMPILER_ID:Clang>:-Wno-error=deprecated-declarations>)
  endif()
endif()

if(MSVC)
  target_compile_options(cine_options INTERFACE /utf-8 /bigobj /Zc:preprocessor)
elseif(MINGW)
  target_compile_options(cine_options INTERFACE -Wa,-mbig-obj)
endif()

if(CINE_SANITIZE)
  add_compile_options(-fsanitize=${CINE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${CINE_SANITIZE})
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    add_compile_options(-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizer-ignorelist.txt)
  endif()
endif()

# Compiles each folder of a target as one unit, and a small folder with the one above it. Most of the
# time goes on the standard headers, so this more than halves a build from nothing, and a run of
# clang-tidy. Names in the unnamed namespaces of one unit must therefore differ.
function(cine_compile_by_folder target)
  set(fewest_sources 8)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${CINE_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    set(in_folder ${sources})
    list(FILTER in_folder INCLUDE REGEX "^${folder}/")
    list(LENGTH in_folder count)
    if(count LESS fewest_sources)
      get_filename_component(folder "${folder}" DIRECTORY)
    endif()
    string(MAKE_C_IDENTIFIER "in_${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

function(cine_add_library name)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PRIVATE $<BUILD_INTERFACE:cine_options>)
  cine_compile_by_folder(${name})
endfunction()

# Parses a header once for a target of many folders, nearly all of which include it. The linter
# configures a build without this, so a missing include is still found.
function(cine_precompile target header)
  if(NOT CMAKE_CROSSCOMPILING)
    target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/${header})
  endif()
endfunction()
