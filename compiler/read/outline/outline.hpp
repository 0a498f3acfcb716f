#pragma once

#include <string>
#include <vector>

#include "compiler/read/project_config.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::read {

/// A document as its fields mean it, which is what it takes to write it in each syntax's idiom.
struct Outline {
  enum class Form : std::uint8_t {
    Null,
    Literal,  ///< A number or a boolean, spelt so that all three syntaxes read it.
    Text,
    Word,  ///< An enumerated value, or a variant without fields.
    List,
    Tuple,
    Map,
    Record,   ///< `text` is the name that RON gives it, if any.
    Variant,  ///< `text` is its name.
  };

  Form form = Form::Null;
  std::string text;
  std::vector<Outline> children;
  std::string key;      ///< Its key in its parent, as it was spelt.
  std::string ron_key;  ///< A spelling that is an identifier; empty if there is none.

  bool is_container() const { return form >= Form::List; }
  bool has_keys() const { return form >= Form::Map; }
};

/// The document must have no errors. `table` is null for a stage, and `project` if there is none.
/// `altered` gets the values of other tools that not every syntax can hold, such as a variant.
Outline outline_of(const syntax::Document& document, const Table* table,
                   const ProjectConfig* project, std::vector<Span>& altered);

/// The `metadata` field of a document whose fields are in `table`. It is null if there is none.
Outline metadata_of(const syntax::Document& document, const Table& table);

}  // namespace cine::read
