#include "compiler/read/yarn/destinations.hpp"

#include <charconv>

namespace cine::read::yarn {
namespace {

/// Every text that a variable can hold; none if that is not plain to see.
std::optional<std::set<std::string>> texts_of(const Variable& variable, const Source& source) {
  if (variable.shared != nullptr) {
    const std::vector<std::string_view>& members = variable.shared->members;
    return members.empty() ? std::nullopt
                           : std::optional(std::set<std::string>(members.begin(), members.end()));
  }
  // One that no script sets is most likely set by the game.
  if (variable.sets.empty()) return {};
  std::vector<const Statement*> writes = variable.sets;
  if (variable.declaration != nullptr) writes.push_back(variable.declaration);
  std::set<std::string> texts;
  for (const Statement* write : writes) {
    const std::optional<std::string> text = constant_text_of(write->values[0]);
    if (!text || source[write->text] == "+=") return {};
    texts.insert(*text);
  }
  return texts;
}

}  // namespace

const std::set<std::string>* VariableTexts::of(const Variable& variable) {
  const auto [known, is_new] = known_.try_emplace(&variable);
  if (is_new) known->second = texts_of(variable, source_);
  return known->second ? &*known->second : nullptr;
}

Destination::Destination(const ExpressionNode& expression) {
  add_terms(expression);
  for (; middle_.size() > 1 && middle_.back()->kind == ExpressionNode::Kind::Text;
       middle_.pop_back())
    suffix_.insert(0, middle_.back()->text);
}

void Destination::add_terms(const ExpressionNode& sum) {
  if (sum.kind == ExpressionNode::Kind::Binary && sum.word == "+") {
    for (const ExpressionNode& operand : sum.operands) add_terms(operand);
  } else if (sum.kind == ExpressionNode::Kind::Text && middle_.empty()) {
    prefix_ += sum.text;
  } else {
    middle_.push_back(&sum);
  }
}

std::vector<std::uint32_t> Destination::possible_titles(const Titles& titles,
                                                        const Symbols& symbols,
                                                        VariableTexts& texts) const {
  std::vector<std::uint32_t> found;
  const bool is_a_variable = middle_.size() == 1 && middle_[0]->kind == ExpressionNode::Kind::Name;
  if (const std::set<std::string>* held =
          is_a_variable ? texts.of(symbols.variable(middle_[0]->word)) : nullptr) {
    for (const std::string& text : *held) {
      if (const std::optional<std::uint32_t> title = titles.find(prefix_ + text + suffix_))
        found.push_back(*title);
    }
    return found;
  }
  for (std::uint32_t title = 0; title < titles.names().size(); ++title) {
    const std::string_view name = titles.names()[title];
    if (name.starts_with(prefix_) && name.substr(prefix_.size()).ends_with(suffix_))
      found.push_back(title);
  }
  return found;
}

Typed Destination::compile_middle(Expressions& expressions) const {
  if (middle_.size() == 1 && middle_[0]->word == "string") {
    const Typed inner = expressions.compile(middle_[0]->operands[0]);
    if (!inner || inner.type == wire::ValueType::Int || inner.type == wire::ValueType::Text)
      return inner;
  }
  std::vector<Typed> parts;
  parts.reserve(middle_.size());
  for (const ExpressionNode* term : middle_) parts.push_back(expressions.compile(*term));
  return expressions.combine_all(wire::Operation::Join, wire::ValueType::Text, parts);
}

Typed Destination::names(std::string_view title, const Typed& middle,
                         Expressions& expressions) const {
  const std::string_view text =
      title.substr(prefix_.size(), title.size() - prefix_.size() - suffix_.size());
  if (middle.type == wire::ValueType::Text)
    return expressions.combine(wire::Operation::Equal, wire::ValueType::Bool, middle,
                               expressions.constant(text, {}));
  std::int32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  if (std::to_string(number) != text) return expressions.constant(0, wire::ValueType::Bool, {});
  return expressions.combine(wire::Operation::Equal, wire::ValueType::Bool, middle,
                             expressions.whole(number));
}

}  // namespace cine::read::yarn
