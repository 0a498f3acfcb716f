if(NOT TARGET glm::glm)
  find_package(glm REQUIRED)
endif()

set(runtime_sources
    api/assets.cpp
    api/basics.cpp
    api/languages.cpp
    api/needs.cpp
    api/player_control.cpp
    api/player_frame.cpp
    api/player_setup.cpp
    api/player_story.cpp
    api/store.cpp
    director/api_modifiers.cpp
    director/api_output.cpp
    director/api_requests.cpp
    director/api_snapshot.cpp
    director/bodies.cpp
    director/coverage.cpp
    director/director.cpp
    director/interests.cpp
    director/modifiers.cpp
    director/snapshot.cpp
    format/checksum.cpp
    format/field_check.cpp
    format/format_1.cpp
    format/snapshot_io.cpp
    format/verify.cpp
    format/verify_asset.cpp
    format/verify_story.cpp
    format/views.cpp
    math/pose.cpp
    math/smoothing.cpp
    math/spline.cpp
    math/time.cpp
    player/calls.cpp
    player/channels.cpp
    player/cue_clocks.cpp
    player/evaluation.cpp
    player/events.cpp
    player/execute.cpp
    player/frame.cpp
    player/identities.cpp
    player/languages.cpp
    player/options.cpp
    player/places.cpp
    player/player.cpp
    player/shots.cpp
    player/shown_text.cpp
    player/snapshot.cpp
    player/state_check.cpp
    player/stepper.cpp
    player/story.cpp
    player/story_snapshot.cpp
    player/tasks.cpp
    player/variables.cpp
    story/command_words.cpp
    story/datum.cpp
    story/store.cpp
    story/text_buffer.cpp)

# What the toolchain needs to see behind the C API: the shared maths and record layouts.
add_library(cine_runtime_internals INTERFACE)
target_include_directories(cine_runtime_internals INTERFACE ${PROJECT_SOURCE_DIR} include)
# From glm 1.0, the plain target brings a compiled library that the runtime has no use for.
target_link_libraries(cine_runtime_internals
                      INTERFACE $<IF:$<TARGET_EXISTS:glm::glm-header-only>,glm::glm-header-only,glm::glm>)
target_compile_features(cine_runtime_internals INTERFACE cxx_std_20)

function(cine_add_runtime name kind)
  add_library(${name} ${kind} ${runtime_sources})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${name} PRIVATE $<BUILD_INTERFACE:cine_runtime_internals>
                                        $<BUILD_INTERFACE:cine_options>)
  target_compile_definitions(${name} PRIVATE CINE_VERSION_TEXT="${PROJECT_VERSION}")
  cine_compile_by_folder(${name})
  if(NOT MSVC)
    # Nothing may need the C++ library, so that a C compiler can link it, and nothing reads errno.
    target_compile_options(${name} PRIVATE -fno-exceptions -fno-rtti -U_GLIBCXX_ASSERTIONS
                                           -fno-math-errno -ffunction-sections -fdata-sections)
  endif()
  set_target_properties(
    ${name}
    PROPERTIES POSITION_INDEPENDENT_CODE ON
               CXX_VISIBILITY_PRESET hidden
               VISIBILITY_INLINES_HIDDEN ON
               ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
               LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

cine_add_runtime(cine_runtime STATIC)
add_library(cine::runtime ALIAS cine_runtime)
if(UNIX)
  target_link_libraries(cine_runtime INTERFACE m)
endif()

if(CINE_BUILD_SHARED)
  cine_add_runtime(cine_runtime_shared SHARED)
  add_library(cine::runtime_shared ALIAS cine_runtime_shared)
  target_compile_definitions(cine_runtime_shared PRIVATE CINE_BUILDING_SHARED)
  set_target_properties(cine_runtime_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1
                                                       LINKER_LANGUAGE C)
  if(WIN32)
    # The import library keeps the target's name, as the static library has the plain one.
    set_target_properties(cine_runtime_shared PROPERTIES RUNTIME_OUTPUT_NAME cine_runtime PREFIX ""
                                                         RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_options(cine_runtime_shared PRIVATE $<$<BOOL:${MINGW}>:-static>)
  else()
    set_target_properties(cine_runtime_shared PROPERTIES OUTPUT_NAME cine_runtime)
    target_link_libraries(cine_runtime_shared PRIVATE m)
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Hidden visibility alone lets the standard library's templates through.
    target_link_options(cine_runtime_shared PRIVATE
                        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  endif()
endif()

if(CINE_BUILD_LUA OR CINE_BUILD_TOOLS)
  add_subdirectory(lua)
endif()
