#include "validate/rules/check.hpp"

#include "validate/rules/settings.hpp"

namespace cine::validate {
namespace {

constexpr std::size_t kMostAlikeFindings = 10;

}  // namespace

const Rule& RuleReporter::rule() const {
  return check_.rule;
}

double RuleReporter::option(std::string_view name) const {
  return option_value(check_.options, options_, name);
}

bool FindingLimit::admits(const Place& place) {
  const auto is_allowed = [&](const ir::Suppression& allowance) {
    return allowance.rule == report_.rule().name && allowance.covers.begin <= place.span.begin &&
           place.span.begin < allowance.covers.end;
  };
  if (std::ranges::any_of(asset_.suppressions, is_allowed)) return true;
  if (count_ == kMostAlikeFindings) first_held_back_ = place;
  return ++count_ <= kMostAlikeFindings;
}

void FindingLimit::report_rest(std::string_view what_they_have) {
  if (count_ <= kMostAlikeFindings) return;
  const std::size_t rest = count_ - kMostAlikeFindings;
  report_
      .at(first_held_back_, "{} more {} {}", rest, rest == 1 ? "line has" : "lines have",
          what_they_have)
      .help("this is the first of them; the rest are listed once those above are mended");
}

}  // namespace cine::validate
