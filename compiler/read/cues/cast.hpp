#pragma once

#include "compiler/read/cues/reader.hpp"
#include "compiler/read/document_reader.hpp"

namespace cine::read::cues {

/// The names that cues may use: the cast, and the marks.
class Cast {
 public:
  /// Reads the members, in order of name, and checks them against the stages.
  Cast(DocumentReader& reader, const Record& sheet, const SheetDependencies& dependencies);

  /// Resolves a member's name. An unknown name is reported; an absent or faulty one is not.
  wire::MemberId member(const Value& who);

  /// Like `member`, but also accepts `line`, for which it returns none.
  wire::MemberId waited(const Value& who);

  /// A member hides a mark of its name. Of marks, the sheet's come first, then the stage's, the
  /// set's and the project's. A mark joins the asset when it is first used.
  wire::Target target(const Value& target);

  /// The same for an `added` field, without which its cue still plays.
  wire::Target added_target(const Value& written);

  /// How many names have failed to resolve.
  std::size_t failures() const { return failures_; }

 private:
  Record read_member(const Value& alias, const syntax::Node& node, const Table& table, double head);
  void check_against(const Stage& stage, const Record& fields, const Value& name);
  void place(wire::MemberId id, const Value& at);
  void turn(wire::MemberId id, const Value& faces);

  /// Where a target is in the world before any cue; none if the game places it.
  std::optional<Vec3> start_of(const wire::Target& target) const;

  /// The lists of marks, in the order in which they are searched. Some may be null.
  std::array<const Marks*, 4> marks_with(const Stage* stage) const;
  const std::optional<Vec3>* find_mark(std::string_view name, const Stage* stage) const;
  void report_unknown(const Value& target, const Stage* stage);

  DocumentReader& reader_;
  const SheetDependencies& dependencies_;
  Scope members_{"cast member", "cast members"};
  Marks own_marks_;
  std::unordered_map<std::string_view, wire::MarkId> used_marks_;
  std::map<const Stage*, std::vector<std::string_view>> names_by_stage_;
  std::size_t failures_ = 0;
};

}  // namespace cine::read::cues
