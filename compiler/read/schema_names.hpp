#pragma once

#include "compiler/schema/decoder.hpp"
#include "compiler/schema/scalars.hpp"

// Readers are written in terms of field tables and decoded values, so they use the names of
// `cine::schema` without a prefix.

namespace cine::read {

using namespace schema;

}  // namespace cine::read
