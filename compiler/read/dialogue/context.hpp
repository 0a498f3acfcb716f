#pragma once

#include <set>

#include "compiler/read/document_reader.hpp"
#include "compiler/read/story/marked_text.hpp"

namespace cine::read::dialogue {

/// What the parts of a dialogue share: its speakers, its variables, and the way to read its texts.
class DialogueContext {
 public:
  DialogueContext(DocumentReader& shared, const StoryEnvironment& environment,
                  syntax::MarkupOptions markup)
      : reader(shared), symbols(shared.builder, environment), markup_(markup) {
    reader.asset.has_markup = markup.has_markup;
    reader.asset.has_engine_tags = markup.has_engine_tags;
  }

  /// Adds the speakers to the asset.
  void read_speakers(const Value& speakers);

  /// By id, or by index if it is a number that no speaker was given as an id.
  wire::MemberId speaker(const Value& who);

  /// The speaker's own speed, if it has one.
  std::optional<double> speed_of(wire::MemberId speaker) const;

  /// A field's text, with its place in the file.
  SourceText source_of(const Value& text) const;

  struct AddedText {
    wire::TextId id;
    std::vector<TextPause> pauses;
    bool faulty = false;
  };

  /// Like `DocumentReader::text`, for a text that may hold markup. Only one that `is_typed` can
  /// pause.
  AddedText add_text(const Value& text, const Value& key, std::string_view key_suffix,
                     bool is_typed = false);

  /// A phrase as it stands in the stored text, if it is copied from a written one with its markup.
  std::optional<std::string> without_markup(std::string_view phrase,
                                            std::string_view written) const;

  /// Gives a text the labels in a `tags` field.
  void add_tags(wire::TextId text, const Value& tags);

  DocumentReader& reader;
  Symbols symbols;

 private:
  struct Speaker {
    std::optional<double> speed;
    bool has_own_id = false;
  };

  void read_speaker(const syntax::Node& node, const Table& table);
  void read_shown_name(const Value& name, std::string_view id, ir::Member& member);

  syntax::MarkupOptions markup_;
  Scope speaker_ids_{"speaker", "speakers"};
  std::vector<Speaker> speakers_;
  std::set<std::string_view> shared_names_;  ///< Names that several speakers without ids have.
};

}  // namespace cine::read::dialogue
