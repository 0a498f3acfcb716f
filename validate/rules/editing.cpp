#include "compiler/base/quoting.hpp"
#include "validate/rules/picture.hpp"
#include "validate/rules/wording.hpp"

// Rules on how shots follow each other, and on who is in them.

namespace cine::validate {
namespace {

using footage::Footage;
using footage::Frame;
using footage::Line;

const read::Screen* screen_of(const RuleContext& context) {
  const read::ProjectConfig* config = context.project.config();
  return config != nullptr && config->screen ? &*config->screen : nullptr;
}

constexpr std::string_view kBlackScreen = "the screen is black";

bool is_in_picture(const Frame& frame, const Vec3& point, double aspect,
                   const read::Screen& screen) {
  const Vec3 seen = turned_back(frame.camera.rotation, point - frame.camera.position);
  const double half_height = -seen.z * std::tan(to_radians(frame.camera.fov_degrees) / 2);
  const double between_bars = between(1.0, std::min(aspect / screen.bars, 1.0), frame.bars);
  return std::abs(seen.x) <= half_height * aspect && std::abs(seen.y) <= half_height * between_bars;
}

/// The indexes of the frames from one time up to another.
std::pair<std::size_t, std::size_t> frames_between(const Footage& footage, Time begins, Time ends) {
  auto first = std::ranges::lower_bound(footage.frames, begins, {}, &Frame::time);
  const auto end = std::ranges::lower_bound(footage.frames, ends, {}, &Frame::time);
  // A dialogue has a frame from just before the events of a moment, too.
  while (first != end && first->time == begins && first->link == footage::Link::Motion) ++first;
  return {first - footage.frames.begin(), end - footage.frames.begin()};
}

/// A dolly that leaves at once from a cut is one shot with it.
void check_shots_last(const RuleContext& context, RuleReporter& report) {
  const Footage& footage = context.footage;
  const Time least = from_seconds(report.option("seconds"));
  bool was_brief = false;
  for (std::size_t index = 0; index < footage.shots.size(); ++index) {
    const footage::ShotStart& shot = footage.shots[index];
    std::size_t next = index + 1;
    bool is_known = shot.has_known_length;
    for (; shot.is_cut && next < footage.shots.size() && !footage.shots[next].is_cut; ++next)
      is_known = is_known && footage.shots[next].has_known_length;
    const bool is_last = next == footage.shots.size();
    const Time lasts = (is_last ? footage.end : footage.shots[next].time) - shot.time;
    const bool is_brief = is_known && lasts < (shot.is_cut ? least : std::min<Time>(least, 1));
    if (std::exchange(was_brief, is_brief) || !is_brief) continue;
    const auto [first, end] = frames_between(footage, shot.time, shot.time + lasts);
    if (first < end && footage.frames[first].is_black() && footage.frames[end - 1].is_black())
      continue;
    Reporter::Builder finding =
        lasts == 0 ? report.at(*shot.place, "at {} this shot never shows", seconds(shot.time))
                   : report.at(*shot.place, "at {} this shot shows for only {}", seconds(shot.time),
                               seconds(lasts));
    finding.seen(sighting_at(context, shot.time));
    finding.help("{}, or remove it",
                 is_last ? "move it earlier, or end later" : "move the next one later");
    if (!is_last) finding.note(footage.shots[next].place->span, "this one replaces it");
  }
}

bool is_meant_off_screen(const ir::Asset& asset, const ir::Text& text) {
  return text.is_off_screen ||
         std::ranges::any_of(asset.values[text.tags], [&](const wire::Value& tag) {
           return asset[tag.text] == "off_screen";
         });
}

/// Says why a line's speaker is never seen; empty if they are, or if that is not known.
std::string why_unseen(const Footage& footage, const Line& line, const read::Screen& screen) {
  const auto [first, end] = frames_between(footage, line.begins, line.ends);
  const std::span<const Frame> frames = std::span(footage.frames).subspan(first, end - first);
  if (frames.empty() || !line.speaker) return {};
  if (std::ranges::all_of(frames, &Frame::is_black)) return std::string(kBlackScreen);
  const std::optional<std::size_t> role = footage.role_of(line.speaker);
  if (!role) return {};
  std::vector<std::string_view> missed;
  for (const read::Aspect& aspect : screen.aspects) {
    bool may_be_seen = false;
    for (std::size_t index = first; index < end && !may_be_seen; ++index) {
      const Frame& frame = footage.frames[index];
      const std::optional<Vec3> head = head_of(footage, index, *role);
      may_be_seen = !frame.is_black() && (!frame.knows_rotation || !head ||
                                          footage.moves[frame.move].carrier == line.speaker ||
                                          is_in_picture(frame, *head, aspect.ratio, screen));
    }
    if (!may_be_seen) missed.push_back(aspect.name);
  }
  if (missed.empty()) return {};
  return missed.size() == screen.aspects.size()
             ? "their head is outside the picture"
             : "their head is outside the picture in " + quoted_list(missed, "and");
}

void check_speakers_are_seen(const RuleContext& context, RuleReporter& report) {
  const read::Screen* screen = screen_of(context);
  if (screen == nullptr) return;
  const ir::Asset& asset = context.asset;
  OncePerPlace once;
  std::set<std::pair<std::uint32_t, std::uint32_t>> misses;  // A move, and whom it leaves out.
  bool was_black = false;
  for (const Line& line : context.footage.lines) {
    const ir::Text& text = asset.texts[line.text];
    const std::string why =
        is_meant_off_screen(asset, text) ? "" : why_unseen(context.footage, line, *screen);
    const bool is_black = why == kBlackScreen;
    if ((std::exchange(was_black, is_black) && is_black) || why.empty()) continue;
    const std::size_t first = frames_between(context.footage, line.begins, line.ends).first;
    const bool is_new =
        is_black || misses.emplace(context.footage.frames[first].move, line.speaker.index).second;
    if (!is_new || !once.is_new(text.place)) continue;
    const std::string when =
        asset.kind == wire::AssetKind::Cues
            ? fmt::format(" from {} to {}", seconds(line.begins), seconds(line.ends))
            : "";
    const std::optional<std::size_t> role = context.footage.role_of(line.speaker);
    const Time seen = context.footage.frames[first].time;
    report
        .at(text.place, "while {} speaks{}, {}", quoted(asset[asset.members[line.speaker].id]),
            when, why)
        .seen(role ? sighting_at(context, seen, {{role}}) : sighting_at(context, seen))
        .help(
            "{}; if it is meant, add {}",
            is_black ? "fade in before the line" : "show the speaker, with a wider or another shot",
            asset.is_yarn ? "`#off_screen`" : "`off_screen: true`");
  }
}

/// Whether both pictures of the cut to a frame are known, and can be seen.
bool is_visible_cut(const Footage& footage, std::size_t frame) {
  if (frame == 0 || footage.frames[frame].link != footage::Link::Cut) return false;
  const auto is_seen = [](const Frame& each) { return each.knows_rotation && !each.is_black(); };
  return is_seen(footage.frames[frame - 1]) && is_seen(footage.frames[frame]);
}

/// 1 if `one` is on the left of `other`, and -1 for the reverse. It is 0 if the camera looks along
/// the line between them, or shows neither.
int order_on_screen(const Footage& footage, std::size_t index, std::size_t one, std::size_t other,
                    const read::Screen& screen) {
  constexpr double kLeastSine = 0.1;
  const Frame& frame = footage.frames[index];
  const std::optional<Vec3> first = head_of(footage, index, one);
  const std::optional<Vec3> second = head_of(footage, index, other);
  const double aspect = std::ranges::max(screen.aspects, {}, &read::Aspect::ratio).ratio;
  if (!first || !second ||
      (!is_in_picture(frame, *first, aspect, screen) &&
       !is_in_picture(frame, *second, aspect, screen)))
    return 0;
  const Vec3 line = turned_back(frame.camera.rotation, *second - *first);
  if (std::abs(line.x) <= kLeastSine * glm::length(line)) return 0;
  return line.x > 0 ? 1 : -1;
}

/// Two members are talking from the first of a run of lines by one, to the end of the other's run.
void check_line_is_kept(const RuleContext& context, RuleReporter& report) {
  const Footage& footage = context.footage;
  const read::Screen* screen = screen_of(context);
  if (screen == nullptr) return;
  const Time longest_pause = from_seconds(report.option("pause_seconds"));
  std::vector<Line> turns;
  for (const Line& line : footage.lines) {
    const bool goes_on = !turns.empty() && !line.begins_a_play &&
                         turns.back().speaker == line.speaker &&
                         line.begins - turns.back().ends <= longest_pause;
    if (goes_on)
      turns.back().ends = line.ends;
    else if (line.speaker)
      turns.push_back(line);
  }
  OncePerPlace once;
  for (std::size_t turn = 1; turn < turns.size(); ++turn) {
    const std::optional<std::size_t> one = footage.role_of(turns[turn - 1].speaker);
    const std::optional<std::size_t> other = footage.role_of(turns[turn].speaker);
    if (!one || !other || one == other || turns[turn].begins_a_play ||
        turns[turn].begins - turns[turn - 1].ends > longest_pause)
      continue;
    const auto [first, end] = frames_between(footage, turns[turn - 1].begins, turns[turn].ends);
    for (std::size_t frame = first + 1; frame < end; ++frame) {
      if (!is_visible_cut(footage, frame)) continue;
      const int before = order_on_screen(footage, frame - 1, *one, *other, *screen);
      const Place& place = *footage.move_in(frame).place;
      if (before * order_on_screen(footage, frame, *one, *other, *screen) >= 0 ||
          !once.is_new(place))
        continue;
      report
          .at(place, "{} the cut moves {} from the left of {} to the right",
              moment_of(context, footage.frames[frame]),
              name_of_role(context, before > 0 ? *one : *other),
              name_of_role(context, before > 0 ? *other : *one))
          .seen(sighting_at(context, footage.frames[frame].time, {{one}, {other}}))
          .help("keep both cameras on one side of the line between them, or {} across it",
                context.asset.kind == wire::AssetKind::Dialogue ? "blend" : "dolly");
    }
  }
}

/// The point that both pictures of the cut to a frame are of, if there is one.
std::optional<Vec3> shared_subject(const Footage& footage, std::size_t frame) {
  const Frame& before = footage.frames[frame - 1];
  const Frame& after = footage.frames[frame];
  const wire::MemberId subject = footage.moves[after.move].subject;
  if (subject != footage.moves[before.move].subject) return {};
  if (const std::optional<std::size_t> role = footage.role_of(subject))
    return head_of(footage, frame, *role);
  if (!before.look_point || !after.look_point ||
      distance_between(*before.look_point, *after.look_point) > 0.3)
    return {};
  return after.look_point;
}

void check_cuts_change_enough(const RuleContext& context, RuleReporter& report) {
  const Footage& footage = context.footage;
  if (screen_of(context) == nullptr) return;
  OncePerPlace once;
  for (std::size_t frame = 0; frame < footage.frames.size(); ++frame) {
    const std::optional<Vec3> subject =
        is_visible_cut(footage, frame) ? shared_subject(footage, frame) : std::nullopt;
    if (!subject) continue;
    const CameraPose& before = footage.frames[frame - 1].camera;
    const CameraPose& after = footage.frames[frame].camera;
    const auto height_shown = [&](const CameraPose& camera) {
      return distance_between(camera.position, *subject) *
             std::tan(to_radians(camera.fov_degrees) / 2);
    };
    const auto [smaller, larger] = std::minmax({height_shown(before), height_shown(after)});
    const Vec3 from = before.position - *subject;
    const Vec3 to = after.position - *subject;
    const double degrees =
        to_degrees(std::atan2(glm::length(glm::cross(from, to)), glm::dot(from, to)));
    const bool changes_nothing = degrees < 0.1 && larger <= smaller * 1.005;
    const Place& place = *footage.move_in(frame).place;
    if (changes_nothing || degrees >= report.option("degrees") - 1e-6 ||
        larger >= smaller * report.option("size_ratio") || !once.is_new(place))
      continue;
    const std::optional<std::size_t> role = footage.role_of(footage.move_in(frame).subject);
    report
        .at(place, "{} the cut turns only {:.0f} degrees about {}, and changes its size by {:.0f}%",
            moment_of(context, footage.frames[frame]), degrees,
            role ? name_of_role(context, *role) : "its subject", 100 * (larger / smaller - 1))
        .seen(sighting_at(context, footage.frames[frame].time))
        .help("move this camera further round, nearer or farther; or make it a dolly");
  }
}

constexpr auto kBriefShotOptions = std::to_array<schema::Field>({
    {"seconds", &schema::types::kSeconds, schema::kOptional, "The shortest that passes.", 0.25},
});
constexpr auto kTalkOptions = std::to_array<schema::Field>({
    {"pause_seconds", &schema::types::kSeconds, schema::kOptional,
     "The longest silence within one talk.", 5},
});
constexpr auto kJumpCutOptions = std::to_array<schema::Field>({
    {"degrees", &schema::types::kNotNegative, schema::kOptional, "The least turn that passes.", 30},
    {"size_ratio", &schema::types::kPositive, schema::kOptional,
     "The least change of size that passes, as the larger over the smaller.", 1.333},
});

constexpr std::array kEditingChecks{
    Check{.rule = {.name = "brief-shot",
                   .severity = Severity::Warning,
                   .summary = "A shot shows for under a quarter of a second, or never",
                   .explanation = "It reads as a glitch. A cut that only gives a dolly its start "
                                  "passes, and so does a shot behind a black screen.",
                   .example = "- {at: 4, do: shot, pos: [6, 4, 3], look: bob}\n- {at: 4.08, do: "
                              "shot, pos: [-6, 4, 3], look: ann}"},
          .options = kBriefShotOptions,
          .run = check_shots_last},
    Check{.rule = {.name = "speaker-off-screen",
                   .severity = Severity::Warning,
                   .summary = "A speaker's head is outside the picture for the whole of a line",
                   .explanation = "It is checked with `screen` in cine.yaml, in each of its "
                                  "aspects and between the bars. A black screen counts too. "
                                  "`off_screen: true` on the line says that it is meant.",
                   .example = "- {at: 0, do: shot, pos: [1, 1.5, 2.6], look: bob, fov: 20}\n- {at: "
                              "1, do: say, who: ann, text: Hello.}"},
          .run = check_speakers_are_seen},
    Check{.rule = {.name = "crosses-line",
                   .severity = Severity::Warning,
                   .summary = "A cut changes which of two members who are talking is on the left",
                   .explanation =
                       "They then seem to have changed places. It is checked with `screen` in "
                       "cine.yaml. A shot along the line between them, or one of neither, passes.",
                   .example = "- {at: 0, do: shot, pos: [2.5, 1.5, 1.5], look: ann}\n- {at: 4, do: "
                              "shot, pos: [-2.5, 1.5, -1.5], look: bob}"},
          .options = kTalkOptions,
          .run = check_line_is_kept},
    Check{
        .rule = {.name = "jump-cut",
                 .severity = Severity::Warning,
                 .summary = "A cut on one subject changes too little",
                 .explanation =
                     "The subject then seems to twitch. It is checked with `screen` in cine.yaml.",
                 .example = "- {at: 0, do: shot, pos: [-1, 1.5, 3], look: ann}\n- {at: 4, do: "
                            "shot, pos: [-0.7, 1.5, 3], look: ann}"},
        .options = kJumpCutOptions,
        .run = check_cuts_change_enough},
};

}  // namespace

std::span<const Check> editing_checks() {
  return kEditingChecks;
}

}  // namespace cine::validate
