# The prover, and the timing of nodes.
cine_add_library(cine_flow
    flow/cycles.cpp
    flow/dead_content.cpp
    flow/doubts.cpp
    flow/end_guide.cpp
    flow/fall_throughs.cpp
    flow/goals.cpp
    flow/links.cpp
    flow/live_steps.cpp
    flow/model/baked_story.cpp
    flow/model/call_stacks.cpp
    flow/model/conversation_builder.cpp
    flow/model/effects.cpp
    flow/model/enumeration.cpp
    flow/model/evaluation.cpp
    flow/model/exits.cpp
    flow/model/lowering.cpp
    flow/model/nodes.cpp
    flow/model/program.cpp
    flow/model/state.cpp
    flow/model/sweep_order.cpp
    flow/model/terms.cpp
    flow/model/usage.cpp
    flow/model/variable_order.cpp
    flow/model/variable_table.cpp
    flow/offers.cpp
    flow/play_times.cpp
    flow/prover.cpp
    flow/search/backward_search.cpp
    flow/search/diagrams.cpp
    flow/search/endless.cpp
    flow/search/guided_play.cpp
    flow/search/random_play.cpp
    flow/search/reach.cpp
    flow/search/solver.cpp
    flow/silence.cpp
    flow/timed_plays.cpp
    flow/times_by_links.cpp
    flow/value_sets.cpp
    flow/ways_out.cpp
    flow/witness.cpp
    schedule/firings.cpp
    schedule/timeline.cpp)
target_link_libraries(cine_flow PUBLIC cine_compiler)

# The world without a game, on the real runtime.
cine_add_library(cine_sim
    sim/cycle_detector.cpp
    sim/function_answers.cpp
    sim/headless_cameras.cpp
    sim/headless_world.cpp
    sim/navigator.cpp
    sim/session.cpp
    sim/silent_laps.cpp
    sim/simulation.cpp
    sim/story_state.cpp
    sim/story_value.cpp
    sim/variables.cpp
    sim/world_state.cpp)
target_link_libraries(cine_sim PUBLIC cine_flow)

# The rules, and bounds.
cine_add_library(cine_validate
    bounds/bounds.cpp
    languages/recordings.cpp
    languages/text_box.cpp
    project/project_index.cpp
    rules/budgets.cpp
    rules/camera_samples.cpp
    rules/cameras.cpp
    rules/framing.cpp
    rules/game.cpp
    rules/lines.cpp
    rules/pipeline.cpp
    rules/reading_time.cpp
    rules/registry.cpp
    rules/replay.cpp
    rules/settings.cpp
    rules/story.cpp
    rules/story_findings.cpp
    rules/text_box.cpp
    rules/timing.cpp
    rules/translations.cpp
    rules/validate.cpp
    rules/vocabularies.cpp
    rules/voice.cpp
    rules/wording.cpp
    rules/yarn_findings.cpp)
target_link_libraries(cine_validate PUBLIC cine_sim)

# The steps from paths to checked assets, which commands, the language server and tests all call.
cine_add_library(cine_driver
    driver/asset_directory.cpp
    driver/calls.cpp
    driver/compilation.cpp
    driver/document_kinds.cpp
    driver/find.cpp
    driver/games.cpp
    driver/git_pattern.cpp
    driver/gitignore.cpp
    driver/language_library.cpp
    driver/left_out.cpp
    driver/link.cpp
    driver/parse.cpp
    driver/project_scripts.cpp
    driver/projects.cpp
    driver/read.cpp
    driver/rigs.cpp
    driver/stages.cpp
    driver/string_files.cpp
    driver/translate.cpp
    driver/validate.cpp
    driver/voice.cpp
    driver/yarn_inputs.cpp
    driver/yarn_unit.cpp)
target_link_libraries(cine_driver PUBLIC cine_validate)
