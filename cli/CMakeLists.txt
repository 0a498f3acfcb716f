cine_add_library(cine_cli
    commands/bounds.cpp
    commands/build.cpp
    commands/check.cpp
    commands/dump.cpp
    commands/explain.cpp
    commands/play.cpp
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
    report/junit.cpp
    report/report.cpp
    report/text.cpp
    script/definitions.cpp
    script/guards.cpp
    script/pattern_cost.cpp
    script/sandbox.cpp
    support/json.cpp
    support/log.cpp
    support/markup.cpp
    support/parallel.cpp
    support/terminal.cpp
    support/write_file.cpp
    testing/results.cpp
    testing/test_case.cpp
    testing/world.cpp)
cine_embed(cine_cli house/rules.lua script/guards.lua testing/testing.lua)
target_link_libraries(cine_cli PUBLIC cine_validate cine_lua PRIVATE deps::rapidjson spdlog::spdlog Threads::Threads)

add_executable(cine main.cpp)
target_link_libraries(cine PRIVATE cine_cli cine_options CLI11::CLI11)
set_target_properties(cine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
