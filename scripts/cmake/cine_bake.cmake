# cine_bake([TARGET] name SOURCES file-or-folder... [OUTPUT pack.cine|folder] [HEADER ids.h]
#           [PROJECT cine.yaml] [STAGE file] [DENY_WARNINGS])
#
# Adds a target that bakes content with every build. Outputs start at the current binary folder, and
# by default go to the folder `name`. Linking the target makes a program wait for it and find the
# header. Its property CINE_OUTPUT has the output's path.
function(cine_bake)
  cmake_parse_arguments(PARSE_ARGV 0 arg "DENY_WARNINGS" "TARGET;OUTPUT;HEADER;PROJECT;STAGE" "SOURCES")
  if(NOT arg_TARGET)
    list(POP_FRONT arg_UNPARSED_ARGUMENTS arg_TARGET)
  endif()
  if(NOT arg_TARGET OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cine_bake takes TARGET name SOURCES path..., and then OUTPUT, HEADER, PROJECT, STAGE or DENY_WARNINGS")
  endif()
  if(NOT arg_OUTPUT)
    set(arg_OUTPUT ${arg_TARGET})
  endif()
  _cine_find_program(program)

  set(work ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${arg_TARGET}.cine.dir)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
  set(arguments -o ${arg_OUTPUT} --depfile ${work}/baked.d --depfile-target ${work}/baked.stamp)
  set(byproducts "")
  if(arg_OUTPUT MATCHES "\\.cine$")
    list(APPEND byproducts ${arg_OUTPUT})
  endif()
  if(arg_HEADER)
    cmake_path(ABSOLUTE_PATH arg_HEADER BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
    list(APPEND arguments --header ${arg_HEADER})
    list(APPEND byproducts ${arg_HEADER})
  endif()
  foreach(option IN ITEMS PROJECT STAGE)
    if(arg_${option})
      cmake_path(ABSOLUTE_PATH arg_${option} NORMALIZE)
      string(TOLOWER --${option} flag)
      list(APPEND arguments ${flag} ${arg_${option}})
    endif()
  endforeach()
  if(arg_DENY_WARNINGS)
    list(APPEND arguments --deny-warnings)
  endif()
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND arguments ${source})
  endforeach()
  list(JOIN arguments "\n" lines)
  file(GENERATE OUTPUT ${work}/arguments.txt CONTENT "${lines}\n")

  # One command bakes it all, as each run must read the stages and rigs. It touches only the outputs
  # that change, so only their dependants are built again.
  add_custom_command(
    OUTPUT ${work}/baked.stamp
    BYPRODUCTS ${byproducts}
    COMMAND ${program} build @${work}/arguments.txt
    COMMAND ${CMAKE_COMMAND} -E touch ${work}/baked.stamp
    DEPENDS ${program} ${work}/arguments.txt
    DEPFILE ${work}/baked.d
    COMMENT "Baking ${arg_TARGET}"
    VERBATIM)
  add_library(${arg_TARGET} INTERFACE ${work}/baked.stamp)
  set_target_properties(${arg_TARGET} PROPERTIES CINE_OUTPUT ${arg_OUTPUT})
  if(arg_HEADER)
    cmake_path(GET arg_HEADER PARENT_PATH header_folder)
    target_include_directories(${arg_TARGET} INTERFACE $<BUILD_INTERFACE:${header_folder}>)
  endif()
endfunction()

# CINE_PROGRAM comes first, for a cross build, whose own cine could not run here.
function(_cine_find_program result)
  if(NOT CINE_PROGRAM AND TARGET cine::cine)
    set(${result} cine::cine PARENT_SCOPE)
  else()
    find_program(CINE_PROGRAM cine REQUIRED)
    set(${result} ${CINE_PROGRAM} PARENT_SCOPE)
  endif()
endfunction()
