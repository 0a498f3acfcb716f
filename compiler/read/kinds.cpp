#include "compiler/read/kinds.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "compiler/base/ascii.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/read/schema_names.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::read {
namespace {

/// A file name like `*.rig.yaml` counts as one of a rig's fields, under this name.
constexpr std::string_view kRigName = ".rig";

/// A document is of a kind if it has that kind's name, or two of its fields.
struct KindSignature {
  Kind kind;
  std::string_view name;
  std::array<std::string_view, 4> fields;
};

constexpr std::array kSignatures{
    KindSignature{Kind::Dialogue, "Dialogue", {"speakers", "start", "nodes"}},
    KindSignature{Kind::Cues, "", {"cues", "cast", "end", "pace"}},
    KindSignature{Kind::Scene, "", {"id", "duration", "tracks"}},
    KindSignature{Kind::Rig, "Rig", {"director", "cameras", kRigName}},
    KindSignature{Kind::Track, "Track", {"points", "secs"}},
    KindSignature{Kind::Track, "", {"points", "speed"}},
};

template <class HasName, class HasField>
std::optional<Kind> best_fit(std::string_view path, const HasName& has_name,
                             const HasField& has_field) {
  std::optional<Kind> best;
  std::ptrdiff_t most = 1;
  for (const KindSignature& signature : kSignatures) {
    if (!signature.name.empty() && has_name(signature.name)) return signature.kind;
    const std::ptrdiff_t count =
        std::ranges::count_if(signature.fields, [&](std::string_view field) {
          if (field == kRigName)
            return paths::extension(paths::without_extension(path)) == kRigName;
          return !field.empty() && has_field(field);
        });
    if (count > most) {
      best = signature.kind;
      most = count;
    }
  }
  return best;
}

/// Leaves off the spaces and the closing quote that may stand between a word and its colon.
std::string_view without_closing_quote(std::string_view text) {
  constexpr std::string_view kCurlyQuote = "\u201D";
  const auto is_passed = [](char each) {
    return each == '"' || each == '\'' || each == ' ' || each == '\t';
  };
  while (!text.empty() && is_passed(text.back())) text.remove_suffix(1);
  if (text.ends_with(kCurlyQuote)) text.remove_suffix(kCurlyQuote.size());
  return text;
}

bool ends_with_whole_word(std::string_view text, std::string_view word) {
  if (text.empty() || text.back() != word.back() || !text.ends_with(word)) return false;
  const char before = text.size() > word.size() ? text[text.size() - word.size() - 1] : ' ';
  return before != '-' && !is_ascii_name_part(before);
}

/// Whether the text has one of `words`, with `mark` after it and at most a quote between. Each file
/// is searched whole, and marks are far rarer than the letters of a word.
bool has_word_before(std::string_view text, std::initializer_list<std::string_view> words,
                     char mark) {
  for (std::size_t at = text.find(mark); at != kNowhere; at = text.find(mark, at + 1)) {
    const std::string_view before = without_closing_quote(text.substr(0, at));
    for (const std::string_view word : words) {
      if (ends_with_whole_word(before, word)) return true;
    }
  }
  return false;
}

/// `find` would stop at every quote of a JSON file, and every file of a project is searched.
auto searcher_for(std::string_view word) {
  return std::boyer_moore_horspool_searcher(word.begin(), word.end());
}

}  // namespace

std::optional<Kind> recognise(const syntax::Document& document) {
  const syntax::Node& root = document.root;
  if (const syntax::Node* world = root.find("world");
      world != nullptr && world->find("cutscene") != nullptr) {
    return Kind::Stage;
  }
  return best_fit(
      document.file->path,
      [&](std::string_view name) {
        return (root.is_container() && same_word(root.text, name)) ||
               &unwrapped(root, name) != &root;
      },
      [&](std::string_view field) { return root.find(field) != nullptr; });
}

std::optional<Kind> recognise_text(const SourceFile& file) {
  const std::string_view text = file.text;
  if (has_word_before(text, {"world"}, ':') && has_word_before(text, {"cutscene"}, ':'))
    return Kind::Stage;
  return best_fit(
      file.path,
      [&](std::string_view name) {
        return has_word_before(text, {name}, '(') || has_word_before(text, {name}, '{');
      },
      [&](std::string_view field) { return has_word_before(text, {field}, ':'); });
}

bool may_be_rig(const SourceFile& file) {
  return has_word_before(file.text, {"cameras", "director"}, ':') ||
         (syntax::syntax_of(file.path) == syntax::Syntax::Ron &&
          has_word_before(file.text, {"Rig"}, '('));
}

bool may_be_stage(const SourceFile& file) {
  static const std::array searchers{searcher_for("cutscene"), searcher_for("scenemanager"),
                                    searcher_for("\"extends\"")};
  const std::string_view text = file.text;
  return std::ranges::any_of(searchers, [&](const auto& searcher) {
    return std::search(text.begin(), text.end(), searcher) != text.end();
  });
}

}  // namespace cine::read
