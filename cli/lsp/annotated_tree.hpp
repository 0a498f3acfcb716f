#pragma once

#include <deque>

#include "compiler/read/kinds.hpp"
#include "compiler/read/project/reader.hpp"
#include "compiler/syntax/parse.hpp"
#include "validate/driver/projects.hpp"

namespace cine::lsp {

/// A node of a syntax tree, with what the field tables say about it.
struct AnnotatedNode {
  enum class Role : std::uint8_t {
    Record,       ///< Something with fields; `table` is null for an unknown variant.
    FieldName,    ///< `field` is null if the record has no such field.
    VariantName,  ///< `type` has the variants, and `table` is the one named, or null.
    MapKey,
    Value,  ///< A scalar, a list or a map.
  };

  Role role = Role::Value;
  const syntax::Node* node = nullptr;
  Span span;
  const schema::Type* type = nullptr;
  const schema::Table* table = nullptr;
  const schema::Field* field = nullptr;   ///< The innermost field that it is in, or names.
  const AnnotatedNode* record = nullptr;  ///< The innermost record around it.
  const syntax::Node* key = nullptr;      ///< Its key, if it is the value of an entry.

  bool is_scalar() const { return role != Role::Record && !node->is_container(); }

  bool in_field(std::string_view name) const { return field != nullptr && field->name == name; }
  bool in_record(std::string_view name) const;

  /// The text of another field of the same record; empty if that is absent or no scalar.
  std::string_view sibling_text(std::string_view name) const;
};

/// A file's syntax tree, matched with the field tables. Unlike the readers it reports no faults,
/// and recovers what it can from a file that does not parse.
class AnnotatedTree {
 public:
  /// `kind` is none for the project file. The file and the project must outlive the tree.
  AnnotatedTree(const SourceFile& file, std::optional<read::Kind> kind,
                const driver::ProjectState& project);
  AnnotatedTree(const AnnotatedTree&) = delete;
  AnnotatedTree& operator=(const AnnotatedTree&) = delete;
  ~AnnotatedTree() = default;

  const SourceFile& file() const { return *document_.file; }
  syntax::Syntax syntax() const { return syntax_; }
  std::optional<read::Kind> kind() const { return kind_; }
  const driver::ProjectState& project() const { return project_; }

  /// In pre-order: each node comes before those inside it.
  const std::deque<AnnotatedNode>& nodes() const { return nodes_; }

  /// The innermost node that has the offset in it or at its end; null if there is none.
  const AnnotatedNode* node_at(std::size_t offset) const;

  /// The variants of a type, including the project's own kinds of cue.
  std::span<const schema::Table* const> variants_of(const schema::Type& type) const;

 private:
  const AnnotatedNode& add(AnnotatedNode element, AnnotatedNode::Role role);
  void add_value(AnnotatedNode element);
  void add_variant(AnnotatedNode element);
  const AnnotatedNode& add_record(AnnotatedNode element, const syntax::Node& fields);

  std::optional<read::Kind> kind_;
  const driver::ProjectState& project_;
  syntax::Syntax syntax_;
  syntax::Document document_;
  std::shared_ptr<const read::ProjectFields> project_fields_;
  schema::Type root_type_;
  std::deque<AnnotatedNode> nodes_;
};

/// The exact tree if the file parses, and otherwise the tolerant parser's.
syntax::Document parse_or_recover(const SourceFile& file, syntax::Syntax syntax);

/// Where a scalar's text is, without its quotes.
Span text_span(const SourceFile& file, const syntax::Node& node);

}  // namespace cine::lsp
