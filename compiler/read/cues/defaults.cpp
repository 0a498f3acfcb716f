#include "compiler/read/cues/defaults.hpp"

#include "compiler/base/printable.hpp"
#include "compiler/base/unicode.hpp"

namespace cine::read::cues {
namespace {

/// Follows the members through their walks, to tell when the last is over.
class WalkTimer {
 public:
  explicit WalkTimer(const ir::Asset& sheet) : sheet_(sheet), arrivals_(sheet.members.size()) {
    for (const ir::Member& member : sheet.members.rows()) places_.push_back(member.position);
  }

  void add(const wire::Walk& walk, Time at) {
    Vec3 goal = walk.to.point;
    if (walk.to.member()) goal = places_[walk.to.index];
    if (walk.to.kind == wire::TargetKind::Mark)
      goal = sheet_.marks[wire::MarkId{walk.to.index}].point;
    const double seconds =
        glm::length(flat(goal - std::exchange(places_[walk.who.index], goal))) / walk.pace;
    arrivals_[walk.who.index] = at + from_seconds(std::min(seconds, to_seconds(walk.limit)));
  }

  /// A wait holds the cue clock, so the walk takes none of its time.
  void add(const wire::Wait& wait) {
    if (wait.who) arrivals_[wait.who.index] = 0;
  }

  Time last_arrival() const { return arrivals_.empty() ? 0 : std::ranges::max(arrivals_); }

 private:
  const ir::Asset& sheet_;
  std::vector<Vec3> places_;
  std::vector<Time> arrivals_;
};

Time length_of(const ir::Action& action) {
  return std::visit(ir::Cases{[](const wire::Say& say) { return say.lasts; },
                              [](const wire::Shot& shot) { return shot.over + kSecond; },
                              [](const wire::Fade& fade) { return fade.over; },
                              [](const wire::Bars& bars) { return bars.over; },
                              [](const wire::Shake& shake) { return shake.over; },
                              [](const auto& /*other*/) { return Time{0}; }},
                    action);
}

}  // namespace

Time time_to_read(std::string_view text) {
  double seconds = 0.5;
  Graphemes graphemes(text);
  for (std::string_view next = graphemes.next(); !next.empty(); next = graphemes.next())
    seconds += width_of(next) > 1 ? 1.0 / 5 : 1.0 / 15;
  return from_seconds(std::max(std::ceil(seconds * 10 - 1e-6) / 10, 1.5));
}

Time natural_end(const ir::Asset& sheet) {
  std::vector<const ir::Cue*> cues;
  for (const ir::Cue& cue : sheet.cues.rows()) cues.push_back(&cue);
  std::ranges::stable_sort(cues, {}, &ir::Cue::at);
  WalkTimer walks(sheet);
  Time end = 0;
  for (const ir::Cue* cue : cues) {
    end = std::max(end, cue->at + length_of(cue->action));
    if (cue->faulty) continue;
    const auto* walk = std::get_if<wire::Walk>(&cue->action);
    if (walk != nullptr && walk->who && walk->pace > 0) walks.add(*walk, cue->at);
    if (const auto* wait = std::get_if<wire::Wait>(&cue->action)) walks.add(*wait);
  }
  return std::min(std::max(end, walks.last_arrival()), kMaxWritten);
}

}  // namespace cine::read::cues
