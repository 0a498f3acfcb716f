# The world without a game, on the real runtime.
cine_add_library(cine_sim
    sim/cycle_detector.cpp
    sim/function_answers.cpp
    sim/headless_cameras.cpp
    sim/headless_world.cpp
    sim/navigator.cpp
    sim/session.cpp
    sim/simulation.cpp
    sim/story_state.cpp
    sim/story_value.cpp
    sim/variables.cpp
    sim/world_state.cpp)
target_link_libraries(cine_sim PUBLIC cine_compiler)

# The rules, the analysis of flow, and bounds.
cine_add_library(cine_validate
    bounds/bounds.cpp
    flow/abstract_state.cpp
    flow/graph.cpp
    flow/state_graph.cpp
    flow/unknowns.cpp
    flow/witness.cpp
    project/project_index.cpp
    rules/budgets.cpp
    rules/camera_samples.cpp
    rules/cameras.cpp
    rules/framing.cpp
    rules/lines.cpp
    rules/pipeline.cpp
    rules/reading_time.cpp
    rules/registry.cpp
    rules/settings.cpp
    rules/story.cpp
    rules/timing.cpp
    rules/validate.cpp
    rules/vocabularies.cpp
    rules/wording.cpp
    schedule/firings.cpp
    schedule/timeline.cpp)
target_link_libraries(cine_validate PUBLIC cine_compiler)

# The steps from paths to checked assets, which commands, the language server and tests all call.
cine_add_library(cine_driver
    driver/asset_directory.cpp
    driver/calls.cpp
    driver/compilation.cpp
    driver/document_kinds.cpp
    driver/find.cpp
    driver/git_pattern.cpp
    driver/gitignore.cpp
    driver/left_out.cpp
    driver/link.cpp
    driver/parse.cpp
    driver/project_scripts.cpp
    driver/projects.cpp
    driver/read.cpp
    driver/rigs.cpp
    driver/stages.cpp
    driver/validate.cpp)
target_link_libraries(cine_driver PUBLIC cine_validate)
