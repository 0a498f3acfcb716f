#include "compiler/diagnostics/diagnostic.hpp"

#include <algorithm>
#include <tuple>

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "compiler/source/limits.hpp"

namespace cine {
namespace {

/// The part of a name that numbers it in a series: its digits, and a single letter at its end.
std::string numbering_of(std::string_view name) {
  std::string marks;
  std::ranges::copy_if(name, std::back_inserter(marks), is_digit);
  if (name.size() < 2 || !is_ascii_letter(name.back())) return marks;
  const char before = name[name.size() - 2];
  const bool is_single_letter = !is_ascii_letter(before) || (before >= 'a' && name.back() < 'a');
  return is_single_letter ? marks + lower_case(name.substr(name.size() - 1)) : marks;
}

/// Whether `typed` can safely be replaced with `meant`. `door3`, `ending_b` and `unhappy` may be
/// names that are yet to be declared, rather than typos for `door2`, `ending_a` and `happy`.
bool is_certain_typo(std::string_view typed, std::string_view meant) {
  if (same_word(typed, meant)) return true;
  const auto extends = [](std::string_view longer, std::string_view shorter) {
    return longer.size() > shorter.size() + 1 && longer.find(shorter) != std::string_view::npos;
  };
  return numbering_of(typed) == numbering_of(meant) && !extends(typed, meant) &&
         !extends(meant, typed);
}

Span within(const SourcePart& part, Span span) {
  const auto offset = [&](std::uint32_t at) {
    return std::min<std::size_t>(at - part.begin, part.file->text.size());
  };
  return Span::of(offset(span.begin), offset(span.end));
}

template <class Located>
void point_into_part(Located& located) {
  if (located.file->parts.empty()) return;
  const SourcePart part = located.file->part_at(located.span.begin);
  located.file = part.file;
  located.span = within(part, located.span);
}

auto identity(const Diagnostic& diagnostic) {
  return std::tie(diagnostic.file->path, diagnostic.span.begin, diagnostic.span.end,
                  diagnostic.rule->name, diagnostic.message);
}

}  // namespace

bool has_errors(const Diagnostics& diagnostics) {
  return std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity) !=
         diagnostics.end();
}

void point_into_parts(Diagnostic& diagnostic) {
  if (diagnostic.fix)
    diagnostic.fix->span =
        within(diagnostic.file->part_at(diagnostic.span.begin), diagnostic.fix->span);
  point_into_part(diagnostic);
  for (Note& note : diagnostic.notes) point_into_part(note);
}

void sort_and_merge(Diagnostics& diagnostics) {
  std::ranges::stable_sort(diagnostics, {}, identity);
  diagnostics.erase(std::ranges::unique(diagnostics, {}, identity).begin(), diagnostics.end());
}

Reporter::Builder Reporter::add(const Rule& rule, const Place& place, fmt::string_view format,
                                fmt::format_args args) {
  if (diagnostics_.size() < kMaxDiagnosticsAFile) {
    diagnostics_.push_back({&rule, rule.severity, &file_, place.span, describe(place.subject),
                            fmt::vformat(format, args)});
    return {*this, diagnostics_.back()};
  }
  if (!overflowed_) {
    overflowed_ = true;
    diagnostics_.push_back(
        {&rules::kLimit, Severity::Error, &file_, place.span, "",
         fmt::format("this file has more than {} faults; the rest are not listed",
                     kMaxDiagnosticsAFile)});
  }
  discarded_ = {.rule = &rule, .file = &file_};
  return {*this, discarded_};
}

void Reporter::excuse_from(std::size_t first, const Rule& rule) {
  for (Diagnostic& diagnostic : std::span(diagnostics_).subspan(first)) {
    if (diagnostic.severity != Severity::Error || overflowed_) continue;
    diagnostic.rule = &rule;
    diagnostic.severity = Severity::Warning;
    diagnostic.message += "; the field is ignored";
    diagnostic.fix.reset();
  }
}

Reporter::Builder& Reporter::Builder::note(const SourceFile& file, Span span, std::string text) {
  diagnostic_.notes.push_back({&file, span, std::move(text)});
  return *this;
}

Reporter::Builder& Reporter::Builder::fix(Span span, std::string replacement) {
  diagnostic_.fix = Fix{span, std::move(replacement)};
  return *this;
}

Reporter::Builder& Reporter::Builder::without_fix() {
  diagnostic_.fix.reset();
  return *this;
}

Reporter::Builder& Reporter::Builder::witness(std::vector<std::vector<std::string>> commands) {
  diagnostic_.witness = std::move(commands);
  return *this;
}

Reporter::Builder& Reporter::Builder::seen(Sighting sighting) {
  diagnostic_.sighting = std::make_shared<const Sighting>(std::move(sighting));
  return *this;
}

Reporter::Builder& Reporter::Builder::folded() {
  diagnostic_.is_folded = true;
  return *this;
}

Reporter::Builder& Reporter::Builder::as(Severity severity) {
  diagnostic_.severity = severity;
  return *this;
}

Reporter::Builder& Reporter::Builder::adjustable() {
  diagnostic_.adjustable = true;
  return *this;
}

Reporter::Builder& Reporter::Builder::also(std::string_view advice) {
  if (advice.empty()) return *this;
  if (!diagnostic_.help.empty()) diagnostic_.help += diagnostic_.help.ends_with('?') ? " " : "; ";
  diagnostic_.help += advice;
  return *this;
}

Reporter::Builder& Reporter::Builder::suggest(std::string_view typed,
                                              std::span<const std::string_view> known,
                                              std::string_view plural) {
  if (known.empty() || known.size() > reporter_.comparisons_left_) return *this;
  reporter_.comparisons_left_ -= known.size();
  if (const std::optional<Guess> meant = guess(typed, known)) {
    guessed_ = true;
    const std::string_view spelt = diagnostic_.file->spelling(diagnostic_.span);
    const bool in_quotes = spelt.size() == typed.size() + 2 && spelt.substr(1).starts_with(typed);
    const bool needs_escapes =
        meant->name.find_first_of("\"'\\\n#:,[]{}") != std::string_view::npos;
    if (meant->is_only_one && is_certain_typo(typed, meant->name) && !needs_escapes &&
        (in_quotes || spelt == typed)) {
      const std::size_t begin = diagnostic_.span.begin + (in_quotes ? 1 : 0);
      fix(Span::of(begin, begin + typed.size()), std::string(meant->name));
    }
    return help("did you mean {}?", quoted(meant->name));
  }
  constexpr std::size_t kAllListed = 16;
  constexpr std::size_t kNearestListed = 5;
  if (known.size() <= kAllListed) return help("the {} are {}", plural, quoted_list(known, "and"));
  return help("the nearest of the {} {} are {}", known.size(), plural,
              quoted_list(nearest(typed, known, kNearestListed), "and"));
}

}  // namespace cine
