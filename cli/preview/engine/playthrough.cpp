#include "cli/preview/engine/playthrough.hpp"

#include <numeric>

#include "cli/preview/engine/seating.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/quoting.hpp"
#include "runtime/format/names.hpp"
#include "runtime/player/variables.hpp"

namespace cine::cli::preview {
namespace {

/// How much a play may do without reaching a new node. This is some hundreds of lines, or tens of
/// thousands of nodes that show nothing.
constexpr std::size_t kMostAimlessWork = 60'000;

/// An option is known by its words. If those have been edited or translated, it is known by its
/// place, as long as the choice has as many options as it had.
std::optional<std::uint32_t> find_option(const Choice& choice,
                                         std::span<const cine_option> options) {
  const auto has_its_words = [&](const cine_option& option) {
    return option.offered &&
           (choice.option == wire::kNone || (choice.options > 0 && option.text == choice.text));
  };
  const bool is_in_place = choice.option < options.size() && options[choice.option].offered;
  if (is_in_place && has_its_words(options[choice.option])) return choice.option;
  const auto same = std::ranges::find_if(options, has_its_words);
  if (same != options.end()) return static_cast<std::uint32_t>(same - options.begin());
  if (is_in_place && (choice.options == 0 || choice.options == options.size()))
    return choice.option;
  return {};
}

/// A play has its own copy of each flag and variable, which no host can reach.
void overwrite(play::Player& player, const std::string& name, const sim::StoryValue& value) {
  for (const wire::VariableId id : player.asset.all<wire::Section::Variables>()) {
    if (wire::written_variable_name(player.asset.name_of(id)) == name)
      play::set_variable(player, id, sim::as_datum(value));
  }
  if (const wire::FlagId flag = player.asset.find<wire::Section::Flags>(name.c_str()))
    play::set_flag(player, flag, sim::as_flag_value(value).value_or(0));
}

}  // namespace

Playthrough::Playthrough(const Route& route) : route_(route) {
  begin_play();
}

void Playthrough::begin_play() {
  sim::SavedStory saved;
  if (simulation_) saved = simulation_->world_state().variables.save();
  simulation_.emplace(play().inputs);
  simulation_->world_state().variables.restore(std::move(saved));
  if (play().rig != nullptr) simulation_->use_rig(play().rig, now_);
  session_ = &simulation_->add_session(play().asset, now_);
  seat_speakers(*session_, play().rig);

  Player& player = session_->player();
  if (play().node) {
    play::begin(play::unwrap_for_change(player.get()), play().node);
  } else if (player.start(play().entry.empty() ? nullptr : play().entry.c_str()) != CINE_OK) {
    throw Failure(Status::WrongCall, "there is no entry " + quoted(play().entry));
  }
  progress_ = {};
  edits_left_ = play().edits;
  visited_.clear();
  has_camera_ = has_ended_ = false;
}

std::optional<cine_event> Playthrough::next() {
  if (ending_ != Ending::None) return {};
  if (has_ended_) {
    ++play_index_;
    begin_play();
  }
  std::optional<cine_event> event = take_from_player();
  if (!event && now_ >= answer_at_) {
    answer();
    event = take_from_player();
  }
  ++aimless_work_;
  if (event) follow(*event);
  return event;
}

std::optional<cine_event> Playthrough::take_from_player() {
  const std::optional<cine_event> event = session_->player().next();
  share_camera();
  for (auto own = sized<cine_event>(); cine_director_next(simulation_->director(), &own);) continue;
  return event;
}

/// The director steps aside while a cutscene has a camera, and blends back from it.
void Playthrough::share_camera() {
  if (simulation_->director() == nullptr) return;
  if (session_->kind() == CINE_ASSET_DIALOGUE && !has_camera_) return;
  const cine_frame frame = session_->player().frame();
  if (frame.has_camera || has_camera_)
    cine_director_sequence(simulation_->director(), frame.has_camera ? &frame.camera : nullptr);
  has_camera_ = frame.has_camera;
}

void Playthrough::follow(const cine_event& event) {
  ++events_taken_;
  simulation_->follow(*session_, event, now_);
  // The last frame keeps its camera, which the director would let go of.
  if (event.kind != CINE_EVENT_END) cine_director_follow(simulation_->director(), &event);
  switch (event.kind) {
    case CINE_EVENT_NODE: return enter_node();
    case CINE_EVENT_CALL: return seat_speakers(*session_, play().rig);
    case CINE_EVENT_FUNCTION: return note_result();
    case CINE_EVENT_AWAIT:
      if (session_->decide_as_asked(event)) cycles_ = {};
      return;
    case CINE_EVENT_LINE:
    case CINE_EVENT_SAY: lines_began_.at(depth()) = now_; return;
    case CINE_EVENT_LINE_COMPLETE:
    case CINE_EVENT_CHOICE: answer_at_ = now_ + sim::kReadingPause; return;
    case CINE_EVENT_END:
      has_ended_ = true;
      if (play_index_ + 1 == route_.size())
        ending_ = event.as.end.reason == CINE_END_STUCK ? Ending::Stuck : Ending::End;
      return;
    default: return;
  }
}

void Playthrough::enter_node() {
  const auto is_due = [&](const Edit& edit) { return edit.before <= progress_; };
  for (const Edit& edit : edits_left_) {
    if (is_due(edit)) apply(edit);
  }
  const bool has_edits_to_come = std::ranges::any_of(
      edits_left_, [&](const Edit& edit) { return edit.before.choices <= progress_.choices; });
  std::erase_if(edits_left_, is_due);
  ++progress_.nodes;
  if (visited_.insert(session_->current_node()).second) {
    aimless_work_ = 0;
    cycles_ = {};
  }
  if (has_edits_to_come) cycles_ = {};
  if (aimless_work_ > 0 && cycles_.repeats(session_->player())) ending_ = Ending::Endless;
  if (aimless_work_ > kMostAimlessWork) ending_ = Ending::TooLong;
}

/// A function that has more results to come may yet lead out of a loop.
void Playthrough::note_result() {
  const std::span<const std::uint32_t> used = simulation_->world_state().functions.progress();
  const std::size_t all = std::accumulate(used.begin(), used.end(), std::size_t{0});
  if (std::exchange(results_used_, all) != all) cycles_ = {};
}

void Playthrough::apply(const Edit& edit) {
  const auto [name, value] = simulation_->world_state().apply_setting(edit.setting);
  for (play::Player* level = &play::unwrap_for_change(session_->player().get()); level != nullptr;
       level = level->callee)
    overwrite(*level, name, value);
}

void Playthrough::answer() {
  answer_at_ = kNever;
  answered_at_ = now_;
  events_before_answer_ = events_taken_;
  Player& player = session_->player();
  if (player.state() != CINE_STATE_AWAITING_CHOICE) {
    player.press();
    return;
  }
  const std::optional<std::uint32_t> option =
      progress_.choices < play().choices.size()
          ? find_option(play().choices[progress_.choices], player.options())
          : std::nullopt;
  if (!option) {
    ending_ = Ending::Choice;
    return;
  }
  player.choose(*option);
  progress_ = {.choices = progress_.choices + 1};
  visited_.clear();
}

Time Playthrough::due() const {
  if (ending_ != Ending::None) return kNever;
  const Time of_player = cine_player_due(session_->player().get());
  return std::min(answer_at_, of_player != kNever ? later(session_->began, of_player) : kNever);
}

void Playthrough::advance_to(Time time) {
  session_->player().advance(time - now_);
  cine_director_advance(simulation_->director(), time - now_);
  now_ = time;
}

}  // namespace cine::cli::preview
