#pragma once

#include <deque>

#include "compiler/read/kinds.hpp"
#include "compiler/read/project/reader.hpp"
#include "compiler/syntax/parse.hpp"
#include "validate/driver/projects.hpp"

namespace cine::lsp {

/// One thing that is written in a file, with what the field tables say of it.
struct Part {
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
  const schema::Field* field = nullptr;  ///< The nearest that it is in, or that it names.
  const Part* record = nullptr;          ///< The nearest around it.
  const syntax::Node* key = nullptr;     ///< Of the entry whose value it is, if it is one.

  bool is_scalar() const { return role != Role::Record && !node->is_container(); }

  /// Whether it is in a field of this name, and in a record of this name.
  bool in_field(std::string_view name) const { return field != nullptr && field->name == name; }
  bool in_record(std::string_view name) const;

  /// What the same record has for another field; empty for nothing.
  std::string_view beside(std::string_view name) const;
};

/// A file's tree laid against the field tables. Unlike the readers it says nothing of faults, and
/// makes what it can of a file that does not parse.
class Sketch {
 public:
  /// `kind` is none for the project file. The file and the home must outlive the sketch.
  Sketch(const SourceFile& file, std::optional<read::Kind> kind,
         const driver::ProjectState& project);
  Sketch(const Sketch&) = delete;
  Sketch& operator=(const Sketch&) = delete;
  ~Sketch() = default;

  const SourceFile& file() const { return *document_.file; }
  syntax::Syntax syntax() const { return syntax_; }
  std::optional<read::Kind> kind() const { return kind_; }
  const driver::ProjectState& project() const { return project_; }

  /// Each comes before those inside it.
  const std::deque<Part>& parts() const { return parts_; }

  /// The innermost that has the offset in it or at its end; null if there is none.
  const Part* part_at(std::size_t offset) const;

  /// With a project's own kinds of cue.
  std::span<const schema::Table* const> variants_of(const schema::Type& type) const;

 private:
  const Part& add(Part part, Part::Role role);
  void add_value(Part part);
  void add_variant(Part part);
  const Part& add_record(Part part, const syntax::Node& fields);

  std::optional<read::Kind> kind_;
  const driver::ProjectState& project_;
  syntax::Syntax syntax_;
  syntax::Document document_;
  std::shared_ptr<const read::ProjectFields> project_fields_;
  schema::Type root_type_;
  std::deque<Part> parts_;
};

/// The exact tree if the file parses, and else the likeliest.
syntax::Document best_tree(const SourceFile& file, syntax::Syntax syntax);

/// Where a scalar's text is, without its quotes.
Span text_span(const SourceFile& file, const syntax::Node& node);

}  // namespace cine::lsp
