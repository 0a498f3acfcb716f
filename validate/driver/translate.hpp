#pragma once

#include "validate/driver/unit.hpp"

// The sixth step: each asset in its other languages, with their own bounds and findings.

namespace cine::driver {

/// Throws a `Failure` if the request names a language that none of the units has.
void require_languages(std::span<const Unit> units, const Request& request);

/// Translates the units that can play, and those among `callers` last. Each of `callers` must be
/// after those that it plays.
void translate_units(std::span<Unit> units, std::span<Unit* const> callers, const Request& request,
                     LanguageLibrary& library, Files& files);

/// Reports the texts that share a key, among the units that share their languages.
void report_shared_keys(std::span<Unit> units);

}  // namespace cine::driver
