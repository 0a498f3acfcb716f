#pragma once

#include <cstddef>
#include <span>

#include "cine/cine.h"
#include "runtime/format/views.hpp"

namespace cine::wire {

/// Whether these bytes may be read through the views and played. The checksum catches accidents;
/// every other check holds without it. Takes time in proportion to the size.
cine_status verify(std::span<const std::byte> bytes);

/// The rows of one asset, whose directory entries have passed.
bool verify_asset(const AssetView& asset);

/// Whether `text` is well-formed UTF-8.
bool is_utf8(std::span<const std::byte> text);

}  // namespace cine::wire
