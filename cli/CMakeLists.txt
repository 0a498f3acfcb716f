cine_add_library(cine_cli
    build/depfile.cpp
    build/id_header.cpp
    build/prune.cpp
    commands/bounds.cpp
    commands/build.cpp
    commands/check.cpp
    commands/dump.cpp
    commands/explain.cpp
    commands/init.cpp
    commands/play.cpp
    commands/schema.cpp
    commands/shared.cpp
    commands/test.cpp
    house/asset_view.cpp
    house/house_rules.cpp
    inspect/bounds_table.cpp
    inspect/dump.cpp
    pipeline/baked.cpp
    pipeline/compilation.cpp
    pipeline/inputs.cpp
    pipeline/library.cpp
    pipeline/project_scripts.cpp
    pipeline/projects.cpp
    play/headless_cameras.cpp
    play/headless_game.cpp
    play/headless_world.cpp
    play/keyboard.cpp
    play/navigator.cpp
    play/session.cpp
    play/surroundings.cpp
    play/trace.cpp
    play/trace_text.cpp
    play/try_out.cpp
    play/unattended.cpp
    report/hosts.cpp
    report/junit.cpp
    report/report.cpp
    report/repository.cpp
    report/sarif.cpp
    report/text.cpp
    schema/json_schema.cpp
    schema/kinds.cpp
    script/definitions.cpp
    script/guards.cpp
    script/pattern_cost.cpp
    script/sandbox.cpp
    shell/argument_files.cpp
    shell/completions.cpp
    shell/man_page.cpp
    support/json.cpp
    support/log.cpp
    support/markup.cpp
    support/parallel.cpp
    support/terminal.cpp
    support/uri.cpp
    support/watch.cpp
    support/write_file.cpp
    testing/results.cpp
    testing/test_case.cpp
    testing/world.cpp)
cine_embed(cine_cli
    house/rules.lua
    init/cine.yaml.in
    init/cutscenes/arrival.json.in
    init/dialogue/gate.ron.in
    init/scenes/flyover.yaml.in
    init/tests/gate.test.lua.in
    script/guards.lua
    testing/testing.lua)
target_link_libraries(cine_cli PUBLIC cine_validate cine_lua PRIVATE deps::rapidjson ${cine_spdlog} Threads::Threads)

add_executable(cine command_line.cpp main.cpp)
add_executable(cine::cine ALIAS cine)
target_link_libraries(cine PRIVATE cine_cli cine_options CLI11::CLI11)
set_target_properties(cine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(cine PRIVATE ${cine_program_link_options})
