#pragma once

#include "validate/flow/model/evaluation.hpp"

namespace cine::flow {

/// Adds locations and steps to one conversation.
class ConversationBuilder {
 public:
  ConversationBuilder(VariableTable& table, const ir::Asset* asset);

  LocationId add_location(const Location& location);

  /// Adds a location within the same node as `other`.
  LocationId add_location_like(LocationId other);

  /// Adds a step between two locations, unless its guard is false.
  void connect(LocationId from, LocationId to, Step step = {});

  /// Adds steps in a row to new locations, and returns the last of those.
  LocationId append(LocationId from, const Step& step);
  LocationId append(LocationId from, const Evaluation& evaluation, wire::CueId cue = {});

  /// A step that gives a variable a value, which is an estimate if diagrams cannot follow it.
  Step assignment(VariableId variable, TermId value);

  /// Makes a step need a mark to be false, and set it.
  void use_once(Step& step, VariableId mark);

  /// The builder may not be used afterwards.
  Conversation finish();

  VariableTable& variables;
  Terms& terms;
  Conversation conversation;
};

}  // namespace cine::flow
