#include "compiler/syntax/parse.hpp"

#include <unordered_map>

#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::syntax {
namespace {

std::optional<SyntaxError> build(Syntax syntax, TreeBuilder& builder) {
  if (std::optional<SyntaxError> error = find_tool_artifact(builder.source())) return error;
  switch (syntax) {
    case Syntax::Yaml:
      if (parse_plain_yaml(builder)) return {};
      builder.start_over();
      return parse_yaml(builder);
    case Syntax::Json: return parse_json(builder);
    case Syntax::Ron: break;
  }
  return parse_ron(builder);
}

void report_repeat(const Node& key, const Node& first, Reporter& report) {
  if (key.is_container() || first.is_container()) return;
  report.at(rules::kDuplicateKey, key.span, "{} is written twice", quoted(key.text))
      .note(first.span, "it is first written here");
}

void check_few_keys(const Node& map, Reporter& report) {
  for (std::size_t entry = 1; entry < map.entries(); ++entry) {
    for (std::size_t earlier = 0; earlier < entry; ++earlier) {
      if (!same_name(map.key(earlier).text, map.key(entry).text)) continue;
      report_repeat(map.key(entry), map.key(earlier), report);
      break;
    }
  }
}

void check_many_keys(const Node& map, Reporter& report) {
  std::unordered_map<std::string_view, const Node*> seen;
  for (std::size_t entry = 0; entry < map.entries(); ++entry) {
    const auto [first, is_new] = seen.try_emplace(map.key(entry).text, &map.key(entry));
    if (!is_new) report_repeat(map.key(entry), *first->second, report);
  }
}

}  // namespace

std::optional<Syntax> syntax_of(std::string_view path) {
  const std::string extension = paths::extension(path);
  if (extension == ".yaml" || extension == ".yml") return Syntax::Yaml;
  if (extension == ".json") return Syntax::Json;
  if (extension == ".ron") return Syntax::Ron;
  return {};
}

std::optional<Document> parse(Syntax syntax, Reporter& report) {
  if (const std::optional<TextFault>& fault = report.file().fault) {
    report_text_fault(report, *fault);
    return {};
  }
  Document document{.file = &report.file()};
  TreeBuilder builder(document);
  if (const std::optional<SyntaxError> error = build(syntax, builder)) {
    report_error(report, *error);
    return {};
  }
  builder.finish();
  return document;
}

void report_repeated_keys(const Node& node, Reporter& report) {
  constexpr std::size_t kFewKeys = 24;
  if (node.entries() <= kFewKeys) {
    check_few_keys(node, report);
  } else {
    check_many_keys(node, report);
  }
  // The depth of a tree is limited, so this recursion is too.
  for (const Node& child : node.children()) {
    if (child.is_container()) report_repeated_keys(child, report);
  }
}

}  // namespace cine::syntax
