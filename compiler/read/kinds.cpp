#include "compiler/read/kinds.hpp"

#include <algorithm>
#include <functional>

#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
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

/// Whether the text has `word` as a whole word, with `mark` after it and at most a quote between.
bool has_word_before(std::string_view text, std::string_view word, char mark) {
  // Each file is searched whole, and a plain search would stop at every first letter of the word.
  const std::boyer_moore_horspool_searcher searcher(word.begin(), word.end());
  for (auto found = std::search(text.begin(), text.end(), searcher); found != text.end();
       found = std::search(found + 1, text.end(), searcher)) {
    const auto at = static_cast<std::size_t>(found - text.begin());
    const char before = at > 0 ? text[at - 1] : ' ';
    if (before == '-' || (before > 0 && is_word_part(static_cast<char32_t>(before)))) continue;
    std::string_view rest = text.substr(at + word.size());
    if (rest.starts_with("\u201D")) rest.remove_prefix(std::string_view("\u201D").size());
    const std::size_t next = rest.find_first_not_of("\"' \t");
    if (next != kNowhere && rest[next] == mark) return true;
  }
  return false;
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
  if (has_word_before(text, "world", ':') && has_word_before(text, "cutscene", ':'))
    return Kind::Stage;
  return best_fit(
      file.path,
      [&](std::string_view name) {
        return has_word_before(text, name, '(') || has_word_before(text, name, '{');
      },
      [&](std::string_view field) { return has_word_before(text, field, ':'); });
}

bool may_be_rig(const SourceFile& file) {
  return has_word_before(file.text, "cameras", ':') ||
         has_word_before(file.text, "director", ':') ||
         (syntax::syntax_of(file.path) == syntax::Syntax::Ron &&
          has_word_before(file.text, "Rig", '('));
}

bool may_be_stage(const SourceFile& file) {
  return std::ranges::any_of(
      std::array{"cutscene", "scenemanager", "\"extends\""},
      [&](std::string_view word) { return file.text.find(word) != kNowhere; });
}

}  // namespace cine::read
