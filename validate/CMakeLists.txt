cine_add_library(cine_validate
    bounds/bounds.cpp
    bounds/timeline.cpp
    flow/graph.cpp
    flow/knowledge.cpp
    flow/story.cpp
    flow/witness.cpp
    game.cpp
    registry.cpp
    rules/cameras.cpp
    rules/lines.cpp
    rules/project.cpp
    rules/story.cpp
    rules/timing.cpp
    settings.cpp
    validate.cpp)
target_link_libraries(cine_validate PUBLIC cine_compiler)
