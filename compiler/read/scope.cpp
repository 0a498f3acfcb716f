#include "compiler/read/scope.hpp"

#include "compiler/source/spelling.hpp"

namespace cine::read {

bool Scope::add(std::string_view name, std::uint32_t row, Span span) {
  const bool is_new = names_.add(name).is_new;
  if (is_new) rows_.push_back({row, span});
  return is_new;
}

bool Scope::declare(Decoder& decoder, const Value& name, std::uint32_t row) {
  if (add(name.text, row, name.span())) return true;
  decoder
      .at(rules::kDuplicateId, name.span(), "another {} already has the id {}", singular_,
          quoted(name.text))
      .note(rows_[names_.find(name.text).value()].span, "it is first used here");
  return false;
}

std::uint32_t Scope::find(std::string_view name) const {
  const std::optional<std::uint32_t> number = names_.find(name);
  return number ? rows_[*number].row : wire::kNone;
}

std::uint32_t Scope::resolve(Decoder& decoder, const Value& name) const {
  if (!name) return wire::kNone;
  const std::uint32_t row = find(name.text);
  if (row != wire::kNone || !complete_) return row;
  const bool numbered = name.held == Value::Held::Number;
  Reporter::Builder fault = decoder.at(rules::kUnknownTarget, name.span(), "no {} {} {}", singular_,
                                       numbered ? "has the id" : "is named", quoted(name.text));
  if (names().empty()) {
    fault.help("this file declares no {}", plural_);
  } else if (numbered) {
    // One number is no slip for another, so the nearest are only listed.
    constexpr std::size_t kListed = 8;
    if (names().size() <= kListed)
      fault.help("the {} are {}", plural_, quoted_list(names(), "and"));
  } else {
    fault.suggest(name.text, names(), plural_);
  }
  return wire::kNone;
}

}  // namespace cine::read
