#pragma once

#include "compiler/read/document_reader.hpp"

namespace cine::read::dialogue {

/// The names that the parts of a dialogue share.
class DialogueContext {
 public:
  explicit DialogueContext(DocumentReader& shared) : reader(shared) {}

  /// Adds the speakers to the asset.
  void read_speakers(const Value& speakers);

  /// By id, or by index if it is a number that no speaker was given as an id.
  wire::MemberId speaker(const Value& who);

  /// The speaker's own speed, if it has one.
  std::optional<double> speed_of(wire::MemberId speaker) const;

  DocumentReader& reader;

 private:
  struct Speaker {
    std::optional<double> speed;
    bool has_own_id = false;
  };

  void read_speaker(const syntax::Node& node, const Table& table);

  Scope speaker_ids_{"speaker", "speakers"};
  std::vector<Speaker> speakers_;
  std::vector<std::string_view> shared_names_;
};

/// None for an action that could not be read at all. `sound` is cleared if any part is faulty.
std::optional<ir::Action> read_action(DialogueContext& context, const syntax::Node& node,
                                      bool& sound);

/// Compiles a condition to the asset's tests; none, with a report, if it is malformed.
std::optional<wire::Condition> read_condition(DialogueContext& context, const Value& text);

}  // namespace cine::read::dialogue
