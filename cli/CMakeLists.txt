if(WIN32)
  set(system_sources console.cpp file_system.cpp keyboard.cpp process.cpp signals.cpp watchdog.cpp)
  list(TRANSFORM system_sources PREPEND platform/windows/)
elseif(EMSCRIPTEN)
  set(system_sources platform/node/system.cpp platform/posix/file_system.cpp platform/posix/read_key.cpp)
else()
  set(system_sources file_system.cpp keyboard.cpp process.cpp read_key.cpp signals.cpp watchdog.cpp)
  list(TRANSFORM system_sources PREPEND platform/posix/)
endif()

add_subdirectory(preview/engine)

cine_add_library(cine_cli
    ${system_sources}
    commands/arguments.cpp
    commands/bounds.cpp
    commands/build.cpp
    commands/build/prune.cpp
    commands/check.cpp
    commands/check/diff.cpp
    commands/check/fixes.cpp
    commands/compile.cpp
    commands/compile_strings.cpp
    commands/convert.cpp
    commands/dump.cpp
    commands/explain.cpp
    commands/export.cpp
    commands/init.cpp
    commands/lsp.cpp
    commands/output_files.cpp
    commands/play.cpp
    commands/play/interactive.cpp
    commands/play/state_file.cpp
    commands/play/unattended.cpp
    commands/playable.cpp
    commands/preview.cpp
    commands/schema.cpp
    commands/shell/argument_files.cpp
    commands/shell/completions.cpp
    commands/shell/man_page.cpp
    commands/status.cpp
    commands/strings.cpp
    commands/tag.cpp
    commands/tag/key_edits.cpp
    commands/test.cpp
    export/convert/brackets.cpp
    export/convert/import_camera.cpp
    export/convert/yaml.cpp
    export/depfile.cpp
    export/gltf/export_play.cpp
    export/graph.cpp
    export/graph_formats.cpp
    export/id_header.cpp
    export/recording_script.cpp
    export/strings/csv_writer.cpp
    export/strings/merge.cpp
    export/strings/po_writer.cpp
    export/subtitles.cpp
    lsp/annotated_tree.cpp
    lsp/callees.cpp
    lsp/client.cpp
    lsp/completion.cpp
    lsp/declarations.cpp
    lsp/document.cpp
    lsp/expressions.cpp
    lsp/hover.cpp
    lsp/mentions.cpp
    lsp/message.cpp
    lsp/names.cpp
    lsp/outline.cpp
    lsp/positions.cpp
    lsp/publisher.cpp
    lsp/rename.cpp
    lsp/requests.cpp
    lsp/server.cpp
    lsp/suggestions.cpp
    lsp/tolerant_parser.cpp
    lsp/tolerant_scanner.cpp
    lsp/transport.cpp
    lsp/workspace.cpp
    lsp/yarn_assets.cpp
    lsp/yarn_completion.cpp
    lsp/yarn_document.cpp
    lsp/yarn_names.cpp
    lsp/yarn_outline.cpp
    lsp/yarn_rename.cpp
    lua/asset_library.cpp
    lua/definitions.cpp
    lua/guards.cpp
    lua/headless_game.cpp
    lua/house_rules/asset_view.cpp
    lua/house_rules/engine.cpp
    lua/house_rules/house_rules.cpp
    lua/lua_heap.cpp
    lua/sandbox.cpp
    lua/testing/results.cpp
    lua/testing/test_case.cpp
    lua/testing/test_files.cpp
    lua/testing/world.cpp
    platform/heap.cpp
    platform/terminal.cpp
    platform/uri.cpp
    platform/watch.cpp
    platform/watchdog.cpp
    platform/write_file.cpp
    preview/asset_data.cpp
    preview/graph_data.cpp
    preview/index.cpp
    preview/json_values.cpp
    preview/media.cpp
    preview/page.cpp
    preview/page_assets.cpp
    preview/pieces.cpp
    preview/rig_data.cpp
    preview/versions.cpp
    report/bounds_json.cpp
    report/bounds_table.cpp
    report/ci_formats.cpp
    report/dump.cpp
    report/expression_text.cpp
    report/junit.cpp
    report/messages.cpp
    report/report.cpp
    report/repository.cpp
    report/sarif.cpp
    report/table.cpp
    report/text.cpp
    report/trace.cpp
    report/trace_text.cpp
    report/xml_escape.cpp)
cine_precompile(cine_cli cli/commands/commands.hpp)
cine_embed(cine_cli
    commands/init/cameras/inn.rig.yaml.in
    commands/init/cine.yaml.in
    commands/init/cutscenes/arrival.json.in
    commands/init/dialogue/gate.ron.in
    commands/init/scenes/flyover.yaml.in
    commands/init/sets/gate.gltf.in
    commands/init/story/inn.yarn.in
    commands/init/story/inn.yarnproject.in
    commands/init/tests/gate.test.lua.in
    # The page joins its styles and its scripts in this order.
    preview/page/page.html
    preview/page/base.css
    preview/page/asset_page.css
    preview/page/graph.css
    preview/page/story.css
    preview/page/project.css
    preview/page/collections.js
    preview/page/dom.js
    preview/page/space.js
    preview/page/store.js
    preview/page/engine.js
    preview/page/route.js
    preview/page/address.js
    preview/page/playthrough.js
    preview/page/raster.js
    preview/page/scenery.js
    preview/page/world.js
    preview/page/painter.js
    preview/page/picture.js
    preview/page/words.js
    preview/page/voice.js
    preview/page/viewport.js
    preview/page/plan.js
    preview/page/lanes.js
    preview/page/playhead.js
    preview/page/timeline.js
    preview/page/transport.js
    preview/page/faults.js
    preview/page/inspector.js
    preview/page/keys.js
    preview/page/chart.js
    preview/page/graph_layout.js
    preview/page/graph_drawing.js
    preview/page/graph_framing.js
    preview/page/graph.js
    preview/page/graph_panel.js
    preview/page/transcript.js
    preview/page/variables.js
    preview/page/story.js
    preview/page/faulty_story.js
    preview/page/rig.js
    preview/page/shots.js
    preview/page/storyboard.js
    preview/page/asset_page.js
    preview/page/project.js
    preview/page/main.js
    lua/guards.lua
    lua/house_rules/rules.lua
    lua/testing/testing.lua)
target_link_libraries(cine_cli PUBLIC cine_driver cine_sim cine_lua PRIVATE cine_preview_engine deps::rapidjson deps::yaml_cpp)

add_library(cine_command_line OBJECT command_line.cpp)
target_link_libraries(cine_command_line PRIVATE cine_cli cine_options CLI11::CLI11)

add_executable(cine main.cpp)
add_executable(cine::cine ALIAS cine)
target_link_libraries(cine PRIVATE cine_command_line cine_cli cine_options)
set_target_properties(cine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(cine PRIVATE ${cine_program_link_options})

if(WIN32)
  target_compile_definitions(cine_cli PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
  if(MSVC)
    target_sources(cine PRIVATE platform/windows/cine.manifest)
    target_link_options(cine PRIVATE /STACK:8388608 setargv.obj)
  else()
    enable_language(RC)
    target_sources(cine PRIVATE platform/windows/cine.rc)
    # The stack is as large as on Linux. No shell of Windows expands `*.yaml`, so the program does.
    execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=CRT_glob.o OUTPUT_VARIABLE wildcards
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    target_link_options(cine PRIVATE -static LINKER:--stack,8388608 ${wildcards})
  endif()
elseif(EMSCRIPTEN)
  target_link_options(
    cine PRIVATE --js-library ${CMAKE_CURRENT_SOURCE_DIR}/platform/node/imports.js -sENVIRONMENT=node -sNODERAWFS
    -sMODULARIZE -sEXPORTED_RUNTIME_METHODS=ENV -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
    -sSTACK_SIZE=8MB -sINITIAL_MEMORY=48MB)
  set_target_properties(cine PROPERTIES OUTPUT_NAME program)
endif()
