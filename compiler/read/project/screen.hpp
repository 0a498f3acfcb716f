#pragma once

#include "compiler/read/project_config.hpp"

namespace cine::read {

extern const Type kScreen;

/// Returns none if the field is absent or faulty.
std::optional<Screen> read_screen(Decoder& decoder, const Value& field);

}  // namespace cine::read
