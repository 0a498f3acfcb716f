find_package(Catch2 REQUIRED)
include(Catch)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM test_sources support/main.cpp fuzz/main.cpp)

add_executable(cine_tests ${test_sources})
cine_compile_by_folder(cine_tests)
cine_precompile(cine_tests tests/support/content.hpp)
# The tests' own code is large and does little, so optimising it would only slow the build.
target_compile_options(cine_tests PRIVATE -O0)
target_compile_definitions(
  cine_tests PRIVATE CINE_CATCH_VERSION=${Catch2_VERSION_MAJOR}
                     CINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CINE_PROGRAM="$<TARGET_FILE:cine>")
target_link_libraries(cine_tests PRIVATE cine_command_line cine_cli cine_options Threads::Threads
                      deps::yaml_cpp)
add_dependencies(cine_tests cine)

if(Catch2_VERSION_MAJOR GREATER_EQUAL 3)
  target_link_libraries(cine_tests PRIVATE Catch2::Catch2WithMain)
else()
  target_sources(cine_tests PRIVATE support/main.cpp)
  set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  target_link_libraries(cine_tests PRIVATE Catch2::Catch2)
endif()

# The exhaustive tests take minutes under the sanitizers, where only `scripts/test --full` runs them.
if(CINE_SANITIZE)
  set(selection TEST_SPEC "~[exhaustive]")
endif()
catch_discover_tests(cine_tests ${selection} PROPERTIES TIMEOUT 300)

set(compatibility ${CMAKE_CURRENT_SOURCE_DIR}/compatibility/check.sh)
if(UNIX)
  add_test(NAME "no frozen file has changed" COMMAND ${compatibility} files)
endif()

# A sanitized library needs the sanitizers' own, which a plain `cc` does not link.
# The tests of output and flags start the program many times, which the sanitizers make slow.
if(UNIX AND NOT CINE_SANITIZE)
  add_test(NAME "released sources and scripts give the released output"
           COMMAND ${compatibility} output $<TARGET_FILE:cine>)
  add_test(NAME "a C program links the runtime and plays the samples"
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/runtime/c_host.sh $<TARGET_FILE:cine>
                   $<TARGET_FILE:cine_runtime>
                   $<$<BOOL:${CINE_BUILD_SHARED}>:$<TARGET_FILE:cine_runtime_shared>>)
  add_test(NAME "what was released still builds, opens and plays"
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/frozen/check.sh $<TARGET_FILE:cine>
                   $<TARGET_FILE:cine_runtime> $<TARGET_FILE:cine_lua>)
  add_test(NAME "every released flag is accepted" COMMAND ${compatibility} flags $<TARGET_FILE:cine>)
  add_test(NAME "what later releases added to the C interface is unchanged"
           COMMAND ${compatibility} interface $<TARGET_FILE:cine_runtime> $<TARGET_FILE:cine_lua>)
  add_test(NAME "a released pack with every section plays, whole and from its snapshots"
           COMMAND ${compatibility} pack $<TARGET_FILE:cine> $<TARGET_FILE:cine_runtime>)
  add_test(NAME "the package has its released targets and functions"
           COMMAND ${compatibility} package ${PROJECT_BINARY_DIR})
  add_test(NAME "games use the installed package and the git URL"
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consumer/check.sh ${PROJECT_BINARY_DIR})
  set_tests_properties("games use the installed package and the git URL"
                       "the package has its released targets and functions"
                       PROPERTIES ENVIRONMENT_MODIFICATION "CMAKE_PREFIX_PATH=path_list_prepend:${CMAKE_PREFIX_PATH}")
endif()

# Only scripts/fuzz builds this.
if(CINE_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(cine_fuzzer EXCLUDE_FROM_ALL fuzz/main.cpp fuzz/baked_targets.cpp fuzz/targets.cpp)
  target_compile_definitions(cine_fuzzer PRIVATE CINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(cine_fuzzer PRIVATE cine_cli cine_options)
  target_link_options(cine_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
