#include "compiler/read/scope.hpp"

#include "compiler/source/spelling.hpp"

namespace cine::read {

bool Scope::add(std::string_view name, std::uint32_t row, Span span) {
  const bool is_new = rows_.try_emplace(name, Declared{row, span}).second;
  if (is_new) names_.push_back(name);
  return is_new;
}

bool Scope::declare(Decoder& decoder, const Value& name, std::uint32_t row) {
  if (add(name.text, row, name.span())) return true;
  decoder
      .at(rules::kDuplicateId, name.span(), "another {} already has the id {}", singular_,
          quoted(name.text))
      .note(rows_.at(name.text).span, "it is first used here");
  return false;
}

std::uint32_t Scope::find(std::string_view name) const {
  const auto found = rows_.find(name);
  return found != rows_.end() ? found->second.row : wire::kNone;
}

std::uint32_t Scope::resolve(Decoder& decoder, const Value& name) const {
  if (!name) return wire::kNone;
  const std::uint32_t row = find(name.text);
  if (row != wire::kNone || !complete_) return row;
  const bool numbered = name.held == Value::Held::Number;
  Reporter::Builder fault = decoder.at(rules::kUnknownTarget, name.span(), "no {} {} {}", singular_,
                                       numbered ? "has the id" : "is named", quoted(name.text));
  if (names_.empty()) {
    fault.help("this file declares no {}", plural_);
  } else if (numbered) {
    // One number is no slip for another, so the nearest are only listed.
    constexpr std::size_t kListed = 8;
    if (names_.size() <= kListed) fault.help("the {} are {}", plural_, quoted_list(names_, "and"));
  } else {
    fault.suggest(name.text, names_, plural_);
  }
  return wire::kNone;
}

}  // namespace cine::read
