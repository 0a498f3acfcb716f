#pragma once

#include "compiler/read/story/expression_builder.hpp"
#include "compiler/syntax/markup.hpp"

// A translation compiles no expression of its own. Each `{value}` in it names one of its source's.

namespace cine::read {

class TranslatedValues : public ExpressionBuilder {
 public:
  TranslatedValues(ir::AssetBuilder& builder, const SourceText& translation,
                   std::span<const ir::TextValue> of_source)
      : ExpressionBuilder(builder, translation), of_source_(of_source) {}

  /// Reports a value that the source does not have.
  Typed value_in_text(const syntax::ExpressionNode& node) override;

  /// Returns whether every value that the source shows is shown here too, and reports one that is
  /// not. A value that only chooses among words may be left out, as not every language needs it.
  bool check_none_is_missing(std::string_view source_text, syntax::MarkupOptions options);

 private:
  std::span<const ir::TextValue> of_source_;
};

}  // namespace cine::read
