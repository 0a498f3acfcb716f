cine_add_library(cine_cli
    commands/bounds.cpp
    commands/build.cpp
    commands/check.cpp
    commands/dump.cpp
    commands/explain.cpp
    commands/play.cpp
    commands/shared.cpp
    inspect/bounds_table.cpp
    inspect/dump.cpp
    pipeline/baked.cpp
    pipeline/compilation.cpp
    pipeline/inputs.cpp
    pipeline/projects.cpp
    play/headless_cameras.cpp
    play/headless_world.cpp
    play/keyboard.cpp
    play/navigator.cpp
    play/session.cpp
    play/trace.cpp
    play/trace_text.cpp
    play/try_out.cpp
    play/unattended.cpp
    report/report.cpp
    report/text.cpp
    support/json.cpp
    support/log.cpp
    support/parallel.cpp
    support/terminal.cpp
    support/write_file.cpp)
target_link_libraries(cine_cli PUBLIC cine_validate PRIVATE deps::rapidjson spdlog::spdlog Threads::Threads)

add_executable(cine main.cpp)
target_link_libraries(cine PRIVATE cine_cli cine_options CLI11::CLI11)
set_target_properties(cine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
