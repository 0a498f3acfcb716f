#pragma once

#include "tests/runtime/generated.hpp"
#include "tests/runtime/story/story_fixture.hpp"

// Random projects that use all of the story language, and a host that answers them.

namespace cine::test {

/// A pack whose first asset is a dialogue with the entries `start` and `late`. It may play two more
/// dialogues, a cue sheet and a scene, up to three deep.
std::string random_story(unsigned seed);

/// Attaches `host`, seeds the store, and also answers functions and awaited variables. The answers
/// depend only on the seed and on what is asked.
void attach_story_host(const AutoHost& host, StoryFixture& fixture);

}  // namespace cine::test
