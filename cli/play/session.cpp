#include "cli/play/session.hpp"

#include <charconv>
#include <fmt/core.h>
#include <utility>

#include "cli/support/failure.hpp"
#include "compiler/source/spelling.hpp"
#include "compiler/source/unicode.hpp"
#include "runtime/player/channels.hpp"
#include "runtime/player/public_form.hpp"

namespace cine::cli {
namespace {

/// A play that comes back to nodes this often is given up, although no two visits were alike.
constexpr std::size_t kMostRevisits = 1'000'000;

/// `NAME`, `NAME=true`, `NAME=false` or `NAME=` and a whole number.
std::pair<std::string, std::int32_t> parse_flag(std::string_view setting) {
  const std::size_t equals = setting.rfind('=');
  const std::string name = compose(repair_utf8(setting.substr(0, equals)));
  const std::string_view word =
      equals == std::string_view::npos ? "true" : setting.substr(equals + 1);
  if (same_word(word, "true") || same_word(word, "false"))
    return {name, same_word(word, "true") ? 1 : 0};
  std::int32_t value = 0;
  const std::from_chars_result result =
      std::from_chars(word.data(), word.data() + word.size(), value);
  if (result.ec == std::errc{} && result.ptr == word.data() + word.size()) return {name, value};
  throw Failure(
      Status::WrongCall,
      fmt::format("in {}, the value must be `true`, `false` or a whole number", quoted(setting)));
}

Flags parse_flags(std::span<const std::string> settings) {
  Flags flags;
  for (const std::string& setting : settings) {
    const auto [name, value] = parse_flag(setting);
    flags[name] = value;
  }
  return flags;
}

[[noreturn]] void refuse_entry(const cine_asset* asset, std::string_view entry) {
  std::vector<std::string_view> entries;
  for (std::uint32_t index = 0; cine_asset_entry(asset, index) != nullptr; ++index) {
    entries.emplace_back(cine_asset_entry(asset, index));
  }
  throw Failure(Status::WrongCall, fmt::format("there is no entry {}; the entries are {}",
                                               quoted(entry), quoted_list(entries, "and")));
}

}  // namespace

Session::Session(const cine_asset* asset, const PlayOptions& options, const cine_asset* rig)
    : asset_(asset),
      kind_(describe(asset).kind),
      world_(asset, options.walks, parse_flags(options.flags)),
      functions_(world_.functions()),
      player_(asset, &functions_),
      choices_(options.choices.begin(), options.choices.end()),
      ranges_(telling_ranges(asset)) {
  for (const std::string& setting : options.answers) {
    const auto [name, value] = parse_flag(setting);
    answers_[name].push_back(value);
  }
  // This world needs no stepping, so a skip may go from cue to cue.
  player_.configure([](cine_settings& settings) { settings.skip_step = CINE_NEVER; });
  if (player_.start(options.entry.empty() ? nullptr : options.entry.c_str()) != CINE_OK) {
    refuse_entry(asset, options.entry);
  }
  if (rig != nullptr) add_cameras(rig);
}

void Session::add_cameras(const cine_asset* rig) {
  std::map<std::string_view, std::uint32_t> members;
  auto member = sized<cine_member_info>();
  for (std::uint32_t index = 0; cine_asset_member(asset_, index, &member) == CINE_OK; ++index) {
    members.emplace(member.id, index);
    const std::optional<Transform> stand_in = HeadlessCameras::stand_in(rig, member.id);
    if (stand_in && kind_ == CINE_ASSET_DIALOGUE) world_.place(index, *stand_in);
  }
  cameras_.emplace(rig,
                   [this, members](std::string_view name, Time time) -> std::optional<Transform> {
                     const auto found = members.find(name);
                     if (found == members.end()) return {};
                     if (kind_ != CINE_ASSET_SCENE) return world_.stance(found->second, time);
                     return play::sample_actor(play::unwrap(asset_), {found->second}, time);
                   });
}

void Session::direct(const cine_event& event) {
  // The last frame is sampled at the end event, and shows the state before anything is let go.
  if (event.kind != CINE_EVENT_END) cine_director_follow(cameras_->director(), &event);
  if (event.kind != CINE_EVENT_STAGING) return;
  auto plan = sized<cine_staging>();
  if (cine_director_stage(cameras_->director(), &event.who, &event.as.staging.partner, &plan) !=
      CINE_OK)
    return;
  world_.stage(event, {from_public(plan.first), from_public(plan.second)}, player_.get());
}

std::optional<cine_event> Session::next() {
  std::optional<cine_event> event = held_back_ ? std::exchange(held_back_, {}) : player_.next();
  if (cameras_) {
    cameras_->keep_up_with(player_);
    auto own = sized<cine_event>();
    if (cine_director_next(cameras_->director(), &own)) {
      held_back_ = event;
      return own;
    }
  }
  if (event) world_.follow(*event, player_.get());
  if (event && cameras_) direct(*event);
  return event;
}

bool Session::decide_as_asked(const cine_event& event) {
  Decision decision;
  if (event.kind == CINE_EVENT_CHOICE && !choices_.empty()) {
    decision.option = choices_.front();
    choices_.pop_front();
    const std::vector<cine_option> options = player_.options();
    if (decision.option >= options.size() || !options[decision.option].offered) {
      const std::string why = decision.option < options.size()
                                  ? "it is not offered there just now"
                                  : fmt::format("they are 0 to {}", options.size() - 1);
      throw Failure(Status::WrongCall, fmt::format("cannot choose option {} at node {}: {}",
                                                   decision.option, event.node, why));
    }
  } else if (event.kind == CINE_EVENT_AWAIT) {
    for (const cine_value& flag : values_of(asset_, event.as.awaited.sets)) {
      const auto waiting = answers_.find(std::string_view(flag.text != nullptr ? flag.text : ""));
      if (waiting == answers_.end() || waiting->second.empty()) continue;
      decision.answer[waiting->first] = waiting->second.front();
      waiting->second.pop_front();
    }
  }
  if (decision.option == CINE_NONE && decision.answer.empty()) return false;
  decide(player_, event, decision);
  answered_ = decision.answer;
  plan_.clear();
  revisits_.clear();
  is_lost_ = false;
  return true;
}

void Session::decide_alone(const cine_event& event) {
  // An await before a choice that was asked for is no reason to steer.
  if (!choices_.empty()) return;
  if (!navigator_) navigator_.emplace(asset_);
  if (plan_.empty() && !is_lost_) {
    plan_ = navigator_->plan(player_, event);
    revisits_.clear();
  }
  is_lost_ = plan_.empty();
  if (!is_lost_) {
    decide(player_, event, plan_.front());
    answered_ = plan_.front().answer;
    plan_.pop_front();
  } else if (event.kind == CINE_EVENT_CHOICE) {
    // With no end in sight, play goes on until it shows why.
    const std::vector<cine_option> options = player_.options();
    player_.choose(static_cast<std::uint32_t>(std::ranges::find_if(options, &cine_option::offered) -
                                              options.begin()));
  }
}

void Session::watch_for_circles(const cine_event& event) {
  if (visited_.insert(event.node).second || !plan_.empty()) return;
  if (revisits_.insert(situation_of(player_, ranges_)).second && revisits_.size() < kMostRevisits)
    return;
  throw Failure(
      Status::FaultyContent,
      fmt::format("the play goes round in a circle through node {}, and never ends", event.node));
}

void Session::answer_unattended(const cine_event& event) {
  if (event.kind == CINE_EVENT_NODE) watch_for_circles(event);
  if (event.kind == CINE_EVENT_LINE_COMPLETE) player_.press();
  if (is_decision_point(event) && !decide_as_asked(event)) decide_alone(event);
}

std::optional<cine_camera> Session::camera(const cine_frame& frame) const {
  if (frame.has_camera) return frame.camera;
  auto output = sized<cine_output>();
  if (!cine_director_output(director(), &output)) return {};
  output.camera.position =
      to_public(from_public(output.camera.position) + from_public(frame.shake));
  return output.camera;
}

std::optional<cine_transform> Session::stance(std::uint32_t member) const {
  if (kind_ != CINE_ASSET_SCENE) return to_public(world_.stance(member, player_.time()));
  cine_transform keyed{};
  return cine_player_actor(player_.get(), member, &keyed) ? std::optional(keyed) : std::nullopt;
}

}  // namespace cine::cli
