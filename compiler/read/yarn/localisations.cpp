#include "compiler/read/yarn/localisations.hpp"

#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/read/yarn/json_fields.hpp"
#include "compiler/syntax/strings/string_table.hpp"
#include "runtime/format/languages.hpp"

namespace cine::read::yarn {
namespace {

Written code_in(const syntax::Node* node, Reporter& report, Arena& strings) {
  if (node == nullptr || node->text.empty()) return {};
  if (is_language_code(node->text)) return {strings.copy(node->text), node->span};
  report.at(rules::kBadValue, node->span, "{} is not the code of a language", quoted(node->text))
      .as(Severity::Warning)
      .adjustable()
      .help("until it is a code such as `de` or `pt-BR`, cine leaves it out");
  return {};
}

/// Unity can name one of its own assets in place of a path, which only it can find.
Written path_in(const syntax::Node& localisation, std::string_view field, Arena& strings) {
  const syntax::Node* node = field_of(localisation, field);
  if (node == nullptr || node->shape != syntax::Shape::Text || node->text.starts_with("unity:"))
    return {};
  return {strings.copy(paths::with_forward_slashes(node->text)), node->span};
}

}  // namespace

LanguageSettings read_localisations(Reporter& report, Arena& strings) {
  Diagnostics reported_elsewhere;
  Reporter quiet(report.file(), reported_elsewhere);
  const std::optional<syntax::Document> document = parse_object(quiet);
  if (!document) return {};
  LanguageSettings settings{{code_in(field_of(document->root, "baseLanguage"), report, strings)}};
  const std::string_view base =
      settings.source.code.text.empty() ? "en" : settings.source.code.text;
  const syntax::Node* all = field_of(document->root, "localisation");
  for (std::size_t entry = 0; all != nullptr && entry < all->entries(); ++entry) {
    const LanguageSetting language{.code = code_in(&all->key(entry), report, strings),
                                   .strings = path_in(all->value(entry), "strings", strings),
                                   .voice_folder = path_in(all->value(entry), "assets", strings)};
    if (wire::is_same_language(language.code.text, base)) {
      settings.source.voice_folder = language.voice_folder;
    } else if (!language.code.text.empty() && syntax::string_format_of(language.strings.text) &&
               settings.translations.size() + 1 < wire::kMaxLanguages) {
      settings.translations.push_back(language);
    }
  }
  return settings;
}

}  // namespace cine::read::yarn
