#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>

#include "cine/cine.hpp"
#include "runtime/story/datum.hpp"

// The values of variables, flags and functions, as the command line and a state file give them.

namespace cine::sim {

/// A value that owns its text. A flag and an int are whole numbers.
using StoryValue = std::variant<bool, double, std::string>;

using StoryValues = std::map<std::string, StoryValue, std::less<>>;

// These borrow the value's text.
cine_value as_cine_value(const StoryValue& value);
story::Datum as_datum(const StoryValue& value);

StoryValue copy_of(const story::Datum& value);

/// What a flag with this value holds; none for a text, a fraction or a number beyond 32 bits.
std::optional<std::int32_t> as_flag_value(const StoryValue& value);

/// Reads a word of the command line; none unless it is of that type. A bool may be 0 or 1.
std::optional<StoryValue> parse_value(wire::ValueType type, std::string_view word);

/// What `parse_value` takes, to follow "must be".
std::string_view describe_type(wire::ValueType type);

/// Throws the `Failure` for a setting, `NAME=VALUE`, whose value is not what is `wanted`.
[[noreturn]] void throw_wrong_value(std::string_view setting, std::string_view wanted);

/// The word that `parse_value` reads as this value.
std::string spell_value(const StoryValue& value);

/// The value as the text trace and messages show it. A text is in double quotes.
std::string show_value(const StoryValue& value);

}  // namespace cine::sim
