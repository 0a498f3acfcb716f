#include "compiler/base/strings.hpp"
#include "tests/support/content.hpp"

// Makes one mistake at a time in every field of the samples. One mistake must give one error.

namespace cine::test {
namespace {

struct Mutation {
  std::string kind;
  Span span;
  std::string replacement;
  Span blamed;  ///< The error must be on one of its lines.
};

class Mutator {
 public:
  explicit Mutator(const ParsedText& parsed) : text_(parsed.file.text) {
    visit(parsed.root(), {}, "");
  }

  std::vector<Mutation> mutations;

 private:
  void visit(const syntax::Node& node, Span label, std::string_view field) {
    for (const syntax::Node& item : node.items()) {
      change_value(item, item.span, field);
      visit(item, item.span, field);
    }
    // The keys of these maps declare names, and a name that is changed or gone is no mistake in
    // itself: each use of it is a fault of its own.
    const bool declares = field == "cast" || field == "marks";
    for (std::size_t entry = 0; entry < node.entries(); ++entry) {
      const syntax::Node& key = node.key(entry);
      const syntax::Node& value = node.value(entry);
      const Span whole{key.span.begin, value.span.end};
      if (!declares) misspell(key, "misspelt field");
      // Without `once` a story is still valid, and only slow to prove.
      const bool is_kept = key.text == "marks" || key.text == "actors" || key.text == "once" ||
                           (key.text == "id" && field == "speakers");
      if (!declares && !is_kept)
        mutations.push_back({"removed", with_comma(whole), "", {label.begin, node.span.end}});
      change_value(value, whole, key.text);
      // What is missing from a track's `data` is missing from the track.
      visit(value, key.text == "data" ? node.span : key.span, key.text);
    }
  }

  void change_value(const syntax::Node& value, Span blamed, std::string_view field) {
    mutations.push_back({"retyped", value.span, value.is_container() ? "7" : "[[]]", blamed});
    if (value.is_container() || value.is_null()) return;
    if (value.text.find_first_not_of("-.0123456789") == kNowhere) {
      mutations.push_back({"retyped", value.span, "\"many\"", blamed});
      mutations.push_back({"out of range", value.span, "-1", blamed});
      mutations.push_back({"out of range", value.span, "1e30", blamed});
    } else if (field != "id" && field != "name") {
      misspell(value, "misspelt value");
    }
  }

  /// Doubles the second character.
  void misspell(const syntax::Node& word, const std::string& kind) {
    const std::size_t at = word.span.begin + (word.shape == syntax::Shape::Text ? 2 : 1);
    if (word.text.size() < 2 || std::isalpha(static_cast<unsigned char>(text_[at])) == 0) return;
    mutations.push_back({kind, Span::of(at, at), std::string(1, text_[at]), word.span});
  }

  Span with_comma(Span span) const {
    return text_.substr(span.end).starts_with(',') ? Span{span.begin, span.end + 1} : span;
  }

  std::string_view text_;
};

Findings errors_after(const Mutation& mutation, const SourceFile& file) {
  std::string text = file.text;
  text.replace(mutation.span.begin, mutation.span.size(), mutation.replacement);
  Files files;
  files.set_unsaved(file.path, text);
  Findings findings = check_request(files, {.scripts = cli::lua_engine(),
                                            .paths = {file.path},
                                            .workers = {.jobs = 1},
                                            .proves_game = false});
  // Only the sample's project makes these errors. A story may really change with a mistake.
  std::erase_if(findings, [](const Finding& finding) {
    return !finding.is_error || finding.rule == "unreachable-node" || finding.rule == "over-budget";
  });
  return findings;
}

}  // namespace

TEST_CASE("one mistake in a sample gives one error on its own line, or leaves it valid",
          "[exhaustive]") {
  const std::string name =
      GENERATE(as<std::string>{}, "cutscenes/boarding.json", "cutscenes/storm.ron",
               "dialogue/chandler.yaml", "dialogue/crossing.yaml", "dialogue/ferry.ron",
               "scenes/harbour.yaml", "cameras/harbour.rig.yaml", "cameras/to_the_cloud.ron");
  const std::string path = source_path("samples/" + name);
  const ParsedText parsed(path, read_text(path));
  const LineIndex lines(parsed.file.text);
  const Mutator mutator(parsed);
  std::size_t refused = 0;
  for (const Mutation& mutation : mutator.mutations) {
    const Findings errors = errors_after(mutation, parsed.file);
    if (errors.empty()) continue;
    ++refused;
    INFO(fmt::format("{}:{}: {}: `{:.40}` became `{}`\n{}", name,
                     lines.position(mutation.span.begin).line, mutation.kind,
                     parsed.file.spelling(mutation.span), mutation.replacement,
                     listing_of(errors)));
    const bool is_in_place = errors[0].line >= lines.position(mutation.blamed.begin).line &&
                             errors[0].line <= lines.position(mutation.blamed.end).line;
    CHECK((errors.size() == 1 && is_in_place));
  }
  INFO(fmt::format("{}: refused {} of {}", name, refused, mutator.mutations.size()));
  CHECK(refused > mutator.mutations.size() / 2);
}

}  // namespace cine::test
