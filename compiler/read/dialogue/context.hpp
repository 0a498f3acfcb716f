#pragma once

#include <unordered_map>

#include "compiler/read/reading.hpp"

namespace cine::read::dialogue {

/// The names that the parts of a dialogue share.
class Context {
 public:
  explicit Context(Reading& shared) : reading(shared) {}

  /// Adds the speakers to the asset.
  void read_speakers(const Value& speakers);

  /// By id, or by index if it is a number that no speaker was given as an id.
  wire::MemberId speaker(const Value& who);

  /// The speaker's own speed, if it has one.
  std::optional<double> speed_of(wire::MemberId speaker) const;

  /// A flag joins the asset when it is first named.
  wire::FlagId flag(std::string_view name);

  Reading& reading;

 private:
  struct Speaker {
    std::optional<double> speed;
    bool has_own_id = false;
  };

  void read_speaker(const syntax::Node& node, const Table& table);

  Scope speaker_ids_{"speaker", "speakers"};
  std::vector<Speaker> speakers_;
  std::vector<std::string_view> shared_names_;
  std::unordered_map<std::string_view, wire::FlagId> flags_;
};

/// None for an action that could not be read at all. `sound` is cleared if any part is faulty.
std::optional<ir::Action> read_action(Context& context, const syntax::Node& node, bool& sound);

/// Compiles a condition to the asset's tests; none, with a report, if it is malformed.
std::optional<wire::Condition> read_condition(Context& context, const Value& text);

}  // namespace cine::read::dialogue
