#include "compiler/read/yarn/definitions.hpp"

#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/read/yarn/json_fields.hpp"
#include "compiler/schema/scalars.hpp"

namespace cine::read::yarn {
namespace {

std::optional<wire::ValueType> type_named(const syntax::Node* written) {
  const std::string name = lower_case(schema::as_word(written));
  if (name == "string") return wire::ValueType::Text;
  if (name == "bool" || name == "boolean") return wire::ValueType::Bool;
  if (name == "number" || name == "float" || name == "int" || name == "double")
    return wire::ValueType::Number;
  return {};
}

ir::Signature read_signature(const syntax::Node& written, Arena& strings) {
  ir::Signature signature;
  const syntax::Node* parameters = field_of(written, "parameters");
  // Without a list, nothing is known of what it takes.
  if (parameters == nullptr) signature = ir::Signature::unchecked();
  for (const syntax::Node& parameter : items_of(parameters)) {
    const syntax::Node* repeats = field_of(parameter, "isParamsArray");
    signature.repeats_last = repeats != nullptr && schema::as_flag(*repeats).value_or(false);
    ir::Parameter& added = signature.parameters.emplace_back();
    added.type = type_named(field_of(parameter, "type"));
    added.is_optional = signature.repeats_last || field_of(parameter, "defaultValue") != nullptr;
    if (added.type == wire::ValueType::Bool)
      added.flag_word = strings.copy(schema::as_word(field_of(parameter, "name")));
  }
  const syntax::Node* result = field_of(written, "return");
  signature.gives =
      type_named(result != nullptr ? field_of(*result, "type") : field_of(written, "returnType"));
  return signature;
}

}  // namespace

void read_definitions(Reporter& report, Definitions& definitions) {
  const std::optional<syntax::Document> document = parse_object(report);
  if (!document) return;
  definitions.is_given = true;
  for (const auto& [list, signatures] : {std::pair{"commands", &definitions.commands},
                                         std::pair{"functions", &definitions.functions}}) {
    for (const syntax::Node& item : items_of(field_of(document->root, list))) {
      const std::string_view name = schema::as_word(field_of(item, "yarnName"));
      if (name.empty()) {
        report.at(rules::kMissingField, Span{item.span.begin, item.span.begin + 1},
                  "this definition needs `yarnName`");
      } else {
        (*signatures)[definitions.strings.copy(name)] = read_signature(item, definitions.strings);
      }
    }
  }
}

}  // namespace cine::read::yarn
