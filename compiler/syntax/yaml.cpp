#include <fmt/core.h>
#include <unordered_map>
#include <unordered_set>

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/errors.hpp"
#include "compiler/syntax/libyaml.hpp"
#include "compiler/syntax/yaml_errors.hpp"
#include "compiler/syntax/yaml_input.hpp"

// YAML, from libyaml's events. Anchors, merge keys, tags and the limits are handled here.

namespace cine::syntax {
namespace {

std::string_view view(const yaml_char_t* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

/// The size of a node once its aliases are expanded.
struct ExpandedSize {
  std::size_t nodes = 1;
  std::size_t levels = 0;
};

class YamlParser {
 public:
  explicit YamlParser(TreeBuilder& builder)
      : builder_(builder),
        text_(builder.source()),
        input_(text_),
        events_(input_.text()),
        next_hash_(text_.find('#')) {}

  void run() {
    for (;;) {
      const yaml_event_t* event = events_.next_event();
      if (event == nullptr) throw explain_yaml(text_, failure());
      if (event->type == YAML_STREAM_END_EVENT) return note_comments(text_.size());
      const std::size_t begin = input_.offset_of(event->start_mark.index);
      handle(*event, Span::of(begin, input_.offset_of(event->end_mark.index)));
    }
  }

 private:
  struct Anchored {
    Node node;
    ExpandedSize extent;
  };

  struct OpenContainer {
    std::string anchor;
    ExpandedSize extent{1, 1};
    bool merges = false;
  };

  void handle(const yaml_event_t& event, Span span) {
    switch (event.type) {
      case YAML_SCALAR_EVENT: return scalar(event, span);
      case YAML_ALIAS_EVENT: return alias(view(event.data.alias.anchor), span);
      case YAML_SEQUENCE_START_EVENT:
        return open(Shape::List, span, event.data.sequence_start.anchor,
                    event.data.sequence_start.tag);
      case YAML_MAPPING_START_EVENT:
        return open(Shape::Map, span, event.data.mapping_start.anchor,
                    event.data.mapping_start.tag);
      case YAML_SEQUENCE_END_EVENT:
      case YAML_MAPPING_END_EVENT: return close(span);
      default: return;
    }
  }

  YamlFailure failure() {
    const yaml_parser_t& parser = events_.state();
    if (parser.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    const std::size_t index =
        parser.error == YAML_READER_ERROR
            ? count_code_points(input_.text().substr(0, parser.problem_offset))
            : parser.problem_mark.index;
    const Node* open = builder_.innermost();
    return {parser.problem != nullptr ? parser.problem : "",
            parser.context != nullptr ? parser.context : "",
            input_.offset_of(index),
            input_.offset_of(parser.context_mark.index),
            last_quoted_,
            open != nullptr ? open->span.begin : 0};
  }

  /// Whatever lies between two scalars and begins with a `#` after a space is a comment.
  void note_comments(std::size_t until) {
    while (next_hash_ < until) {
      std::size_t end = next_hash_ + 1;
      const bool spaced =
          next_hash_ == 0 || is_white_space(static_cast<char32_t>(text_[next_hash_ - 1]));
      if (next_hash_ >= last_end_ && spaced) {
        end = line_end(text_, next_hash_);
        builder_.add_comment(Span::of(next_hash_, end));
      }
      next_hash_ = text_.find('#', end);
    }
  }

  /// Returns the short name of a standard tag, and throws for any other tag.
  static std::string_view standard_tag(const yaml_char_t* written, Span span) {
    constexpr std::string_view kStandard = "tag:yaml.org,2002:";
    const std::string_view tag = view(written);

    const std::string_view name = tag.starts_with(kStandard) ? tag.substr(kStandard.size()) : "";
    for (const std::string_view known : {"str", "int", "float", "bool", "null", "seq", "map"}) {
      if (name == known) return known;
    }
    throw SyntaxError{Span::of(span.begin, span.begin + 1),
                      "`!` begins a YAML tag, and cine knows no such tag",
                      "put text in double quotes, and write a variant as `Name: {…}`"};
  }

  /// Throws if this value begins a second document. Returns true for an empty document, such as the
  /// one after a trailing `---`, which is skipped.
  bool is_extra_document(Span span) {
    if (builder_.depth() > 0) return false;
    if (has_root_ && span.size() > 0) {
      throw SyntaxError{character_at(text_, span.begin), "a second YAML document begins here",
                        "a file holds one asset: remove the `---` above, or split the file"};
    }
    return span.size() == 0;
  }

  std::string_view keep_value(const yaml_event_t& event, Span span) {
    const auto& data = event.data.scalar;
    const std::string_view value{reinterpret_cast<const char*>(data.value), data.length};
    if (!input_.needs_unmasking()) return builder_.keep(value, span.begin + 1);
    return builder_.keep(input_.unmask(value, data.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE),
                         span.begin + 1);
  }

  void scalar(const yaml_event_t& event, Span span) {
    const auto& data = event.data.scalar;
    if (is_extra_document(span)) return;
    const bool plain = data.style == YAML_PLAIN_SCALAR_STYLE;
    const bool double_quoted = data.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    const std::string_view tag = data.tag != nullptr ? standard_tag(data.tag, span) : "";
    Shape shape = (tag.empty() ? plain : tag != "str") ? Shape::Plain : Shape::Text;
    if (shape == Shape::Plain && data.length == 0) shape = Shape::Null;

    const bool is_as_written = plain && data.anchor == nullptr && tag.empty() &&
                               event.start_mark.line == event.end_mark.line;
    const std::string_view value =
        is_as_written ? spelling_in(text_, span) : keep_value(event, span);

    note_comments(span.begin);
    last_quoted_ = double_quoted || data.style == YAML_SINGLE_QUOTED_SCALAR_STYLE ? span : Span{};
    last_end_ = span.end;
    if (!plain)
      span.end = static_cast<std::uint32_t>(text_.find_last_not_of(" \r\n", span.end - 1) + 1);
    if (shape == Shape::Plain && value == "<<" && !open_.empty()) open_.back().merges = true;
    builder_.add(shape, span, value);
    completed(view(data.anchor), {});
  }

  void alias(std::string_view name, Span span) {
    const auto found = anchors_.find(std::string(name));
    if (found == anchors_.end() || is_extra_document(span)) {
      throw SyntaxError{span,
                        fmt::format("no finished value above has the anchor {}", quoted(name)),
                        "if this is text, put it in double quotes"};
    }
    const auto [node, extent] = found->second;
    aliased_nodes_ += extent.nodes;
    if (aliased_nodes_ > kMaxAliasedNodes) {
      throw SyntaxError{span, "aliases add more than four million nodes to this file", "", true};
    }
    if (builder_.depth() + extent.levels > kMaxDepth) throw too_deep(span.begin);
    note_comments(span.begin);
    last_end_ = span.end;
    builder_.add(node);
    completed({}, extent);
  }

  void open(Shape shape, Span span, const yaml_char_t* anchor, const yaml_char_t* tag) {
    if (open_.empty()) is_extra_document(character_at(text_, span.begin));
    if (tag != nullptr) standard_tag(tag, span);
    if (!builder_.open(shape, span.begin)) throw too_deep(span.begin);
    open_.push_back({std::string(view(anchor))});
  }

  void close(Span span) {
    const OpenContainer closed = std::move(open_.back());
    open_.pop_back();
    if (closed.merges && builder_.innermost()->shape == Shape::Map) merge();
    // A block's end mark lies at the next token, past any blank lines and comments.
    if (span.size() > 0) {
      note_comments(span.begin);
      last_end_ = span.end;
    }
    builder_.close(last_end_);
    completed(closed.anchor, closed.extent);
  }

  void completed(std::string_view anchor, ExpandedSize extent) {
    if (!anchor.empty()) anchors_[std::string(anchor)] = {builder_.last(), extent};
    has_root_ = true;
    if (open_.empty()) return;
    ExpandedSize& parent = open_.back().extent;
    parent.nodes += extent.nodes;
    parent.levels = std::max(parent.levels, extent.levels + 1);
  }

  /// Replaces `<<` with the fields that it brings. The map's own fields win, then those of earlier
  /// sources.
  void merge() {
    std::vector<Node> entries;
    std::vector<Node> sources;
    std::unordered_set<std::string_view> names;
    const std::span<const Node> written = builder_.open_children();
    for (std::size_t at = 0; at + 1 < written.size(); at += 2) {
      const Node& value = written[at + 1];
      if (written[at].shape != Shape::Plain || written[at].text != "<<") {
        names.insert(written[at].text);
        entries.insert(entries.end(), {written[at], value});
        continue;
      }
      for (const Node& source : value.shape == Shape::List ? value.items() : std::span(&value, 1)) {
        if (source.shape != Shape::Map)
          throw SyntaxError{written[at].span, "`<<` can only merge mappings", ""};
        sources.push_back(source);
      }
    }
    for (const Node& source : sources) {
      for (std::size_t entry = 0; entry < source.entries(); ++entry) {
        if (!names.insert(source.key(entry).text).second) continue;
        entries.insert(entries.end(), {source.key(entry), source.value(entry)});
      }
    }
    builder_.replace_open_children(entries);
  }

  TreeBuilder& builder_;
  std::string_view text_;
  YamlInput input_;
  LibyamlParser events_;
  std::unordered_map<std::string, Anchored> anchors_;
  std::vector<OpenContainer> open_;
  std::size_t aliased_nodes_ = 0;
  std::size_t next_hash_ = kNowhere;
  std::size_t last_end_ = 0;
  Span last_quoted_;
  bool has_root_ = false;
};

}  // namespace

std::optional<SyntaxError> parse_yaml(TreeBuilder& builder) {
  try {
    YamlParser(builder).run();
  } catch (const SyntaxError& error) {
    return error;
  }
  return {};
}

}  // namespace cine::syntax
