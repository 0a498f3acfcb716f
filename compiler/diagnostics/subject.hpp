#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compiler/source/span.hpp"

namespace cine {

/// The cue, key or node that a fault is in. It is formatted only if there is a fault.
struct Subject {
  enum class Form : std::uint8_t {
    None,
    Cue,    ///< `cue 5 "close" (shot at 4)`
    Key,    ///< `track "main", keyframe 1 (tick 150)`
    Node,   ///< `node 3 (Line)`, or with a name for an id `node 3 "warn" (Line)`
    Named,  ///< `track "main"`, with `kind` as the noun and the index if it has no name
  };

  Form form = Form::None;
  std::uint32_t index = 0;  ///< As written, from 0.
  std::string_view name;
  std::string_view kind;
  std::optional<double> at;

  static Subject named(std::string_view noun, std::string_view name, std::size_t index = 0) {
    return {Form::Named, static_cast<std::uint32_t>(index), name, noun, {}};
  }
};

/// Returns empty text for `Form::None`.
std::string describe(const Subject& subject);

/// Where a diagnostic points: a span, and the cue, key or node that it is in.
struct Place {
  Span span;
  Subject subject;

  /// Another part of the same subject.
  Place with(Span other) const { return {other, subject}; }
};

}  // namespace cine
