#include "compiler/read/yarn/line_ids.hpp"

#include <utility>

#include "compiler/base/quoting.hpp"
#include "compiler/base/string_index.hpp"

namespace cine::read::yarn {
namespace {

class LineIdChecker {
 public:
  explicit LineIdChecker(const Source& source) : source_(source) {}

  void run() {
    source_.for_each_statement([&](const Statement& each) {
      if (!each.tags.empty() && each.is_shown()) add(each);
    });
    for (const Statement* shadow : shadows_) check_shadow(*shadow);
  }

 private:
  bool is_identity(Span tag) const {
    return source_[tag].starts_with("line:") || source_[tag].starts_with("shadow:");
  }

  void add(const Statement& line) {
    bool has_identity = false;
    for (const Span tag : line.tags) {
      if (is_identity(tag) && std::exchange(has_identity, true)) {
        source_.at(rules::kDuplicateId, tag, "a line can have only one `#line:` or `#shadow:` tag")
            .help("remove one of them");
        return;
      }
    }
    if (source_.tag(line, "shadow:").size() > 0) shadows_.push_back(&line);
    const Span id = source_.tag(line, "line:");
    if (id.size() == 0) return;
    const StringIndex::Added added = ids_.add(source_[id]);
    if (added.is_new) return lines_.push_back(&line);
    source_.at(rules::kDuplicateId, id, "another line has the id {}", quoted(source_[id]))
        .note(lines_[added.number]->span, "this is that line")
        .help("give it an id of its own; if it is a copy of that line, write `#shadow:{}`",
              source_[id]);
  }

  void check_shadow(const Statement& shadow) const {
    const Span id = source_.tag(shadow, "shadow:");
    const std::optional<std::uint32_t> found = ids_.find(source_[id]);
    if (!found) {
      source_.at(rules::kUnknownTarget, id, "no line has the id {}", quoted(source_[id]))
          .suggest(source_[id], ids_.strings(), "ids");
      return;
    }
    const Statement& original = *lines_[*found];
    if (!shadow.values.empty() || !original.values.empty()) {
      source_
          .at(rules::kBadValue, shadow.text,
              "a shadow line and its source cannot have `{{values}}`")
          .note(original.text, "this is its source")
          .help("give it a `#line:` id of its own instead");
    } else if (source_[shadow.text] != source_[original.text]) {
      source_
          .at(rules::kBadValue, shadow.text, "a shadow line must have the same text as its source")
          .note(original.text, "this is its source")
          .help("copy that text, or give this a `#line:` id of its own");
    }
  }

  const Source& source_;
  StringIndex ids_;
  std::vector<const Statement*> lines_;  ///< In the order of `ids_`.
  std::vector<const Statement*> shadows_;
};

}  // namespace

void check_line_ids(const Source& source) {
  LineIdChecker(source).run();
}

}  // namespace cine::read::yarn
