#pragma once

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/diagnostics/subject.hpp"
#include "compiler/source/source_file.hpp"

namespace cine {

enum class Severity : std::uint8_t { Off, Warning, Error };

inline constexpr std::array<std::string_view, 3> kSeverityWords{"off", "warning", "error"};

/// A kind of fault. Its name is public; its texts feed `cine explain` and the rule reference.
struct Rule {
  std::string_view name;
  Severity severity = Severity::Error;
  /// Content that breaks it cannot play as promised, so no setting makes it less than an error.
  bool always_error = false;
  std::string_view summary;
  std::string_view explanation;
  std::string_view example;  ///< A few lines that break the rule.
};

/// A second place that explains a diagnostic.
struct Note {
  const SourceFile* file = nullptr;
  Span span;
  std::string text;
};

/// An edit that is certain enough to be applied unasked.
struct Fix {
  Span span;
  std::string replacement;
};

/// The frame in which a fault of the picture can be seen, and who or what is at fault in it.
struct Sighting {
  double seconds = 0;  ///< Into the play, or for a dialogue into the visit to `node`.
  std::vector<std::string> members;
  std::optional<std::string> scenery;  ///< A part of the set; empty for an obstacle of the rig.

  // For a dialogue, the way to the frame.
  std::string entry;
  std::vector<std::uint32_t> choices;
  std::optional<std::uint32_t> node;
};

struct Diagnostic {
  const Rule* rule = nullptr;
  Severity severity = Severity::Error;
  const SourceFile* file = nullptr;
  Span span;
  std::string cue;  ///< Describes the cue, key or node that is at fault; may be empty.
  std::string message;
  std::string help;
  std::vector<Note> notes;
  std::optional<Fix> fix;
  /// Lists of arguments for `cine`, which lead to the fault when they are run with one new state.
  std::vector<std::vector<std::string>> witness;
  std::shared_ptr<const Sighting> sighting;
  bool adjustable = false;  ///< Settings may lower it, although its rule is `always_error`.
  bool is_folded = false;  ///< Another finding covers it. It only makes an allowance count as used.

  /// Whether it is an error whatever the settings say.
  bool blocks_bake() const { return rule->always_error && !adjustable; }
};

using Diagnostics = std::vector<Diagnostic>;

bool has_errors(const Diagnostics& diagnostics);

inline bool any_blocks_bake(std::span<const Diagnostic> diagnostics) {
  return std::ranges::any_of(diagnostics, &Diagnostic::blocks_bake);
}

inline void append(Diagnostics& all, const Diagnostics& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// Makes a diagnostic that points into a joined source point into the real files instead.
void point_into_parts(Diagnostic& diagnostic);

/// Orders by file and place, and keeps one of each: an anchor or a shared stage can bring the same
/// fault up many times.
void sort_and_merge(Diagnostics& diagnostics);

/// Reports the faults of one file.
class Reporter {
 public:
  /// Adds to the diagnostic just reported; do not keep it past the next report.
  class Builder {
   public:
    template <class... Args>
    Builder& help(fmt::format_string<const Args&...> format, const Args&... args) {
      diagnostic_.help = fmt::vformat(format, fmt::make_format_args(args...));
      return *this;
    }

    Builder& note(Span span, std::string text) {
      return note(*diagnostic_.file, span, std::move(text));
    }
    Builder& note(const SourceFile& file, Span span, std::string text);
    Builder& fix(Span span, std::string replacement);
    Builder& without_fix();
    Builder& witness(std::vector<std::vector<std::string>> commands);
    Builder& seen(Sighting sighting);
    Builder& as(Severity severity);

    /// Lets settings lower this finding, although its rule is `always_error`.
    Builder& adjustable();

    /// Hides this finding, as another covers it. An allowance for it still counts as used.
    Builder& folded();

    /// Suggests the name in `known` that `typed` misspells, with a fix if that is safe. If none is
    /// close, it lists the known names, calling them `plural`.
    Builder& suggest(std::string_view typed, std::span<const std::string_view> known,
                     std::string_view plural);

    /// Adds a sentence to the help.
    Builder& also(std::string_view advice);

    /// Whether `suggest` found a likely misspelling.
    bool guessed() const { return guessed_; }

   private:
    friend class Reporter;
    Builder(Reporter& reporter, Diagnostic& diagnostic)
        : reporter_(reporter), diagnostic_(diagnostic) {}

    Reporter& reporter_;
    Diagnostic& diagnostic_;
    bool guessed_ = false;
  };

  Reporter(const SourceFile& file, Diagnostics& diagnostics)
      : file_(file), diagnostics_(diagnostics) {}

  const SourceFile& file() const { return file_; }

  template <class... Args>
  Builder at(const Rule& rule, const Place& place, fmt::format_string<const Args&...> format,
             const Args&... args) {
    return add(rule, place, format, fmt::make_format_args(args...));
  }

  template <class... Args>
  Builder at(const Rule& rule, Span span, fmt::format_string<const Args&...> format,
             const Args&... args) {
    return add(rule, {span, {}}, format, fmt::make_format_args(args...));
  }

  /// How many diagnostics there are so far.
  std::size_t count() const { return diagnostics_.size(); }

  /// Makes the errors from `first` on into warnings of another rule, which say that a value is
  /// ignored.
  void excuse_from(std::size_t first, const Rule& rule);

 private:
  Builder add(const Rule& rule, const Place& place, fmt::string_view format, fmt::format_args args);

  const SourceFile& file_;
  Diagnostics& diagnostics_;
  Diagnostic discarded_;
  bool overflowed_ = false;
  /// Suggestions stop when this is spent, so that many unknown names against many known ones take
  /// linear time.
  std::size_t comparisons_left_ = 1'000'000;
};

}  // namespace cine
