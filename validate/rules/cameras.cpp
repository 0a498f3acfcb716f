#include <utility>

#include "compiler/base/quoting.hpp"
#include "validate/rules/check.hpp"
#include "validate/schedule/firings.hpp"

// Which camera gets to show: a cue sheet's first shot, a rig's priorities, and the cameras that a
// dialogue activates and releases.

namespace cine::validate {
namespace {

void check_first_shot_is_cut(const RuleContext& context, RuleReporter& report) {
  for (const ir::Cue& cue : context.asset.cues.rows()) {
    const auto* shot = std::get_if<wire::Shot>(&cue.action);
    const auto* custom = std::get_if<wire::Custom>(&cue.action);
    // A cue whose kind or time is faulty may be the cut that is missed.
    if ((custom != nullptr && !custom->kind) || (shot != nullptr && !cue.has_time)) return;
    if (shot == nullptr) continue;
    const auto is_unplaced_shot = [](const ir::Cue& other) {
      return !other.has_time && std::holds_alternative<wire::Shot>(other.action);
    };
    if (shot->over == 0 || std::ranges::any_of(context.asset.cues.rows(), is_unplaced_shot)) return;
    report.at(cue.place, "the first shot must be a cut, as there is no shot to dolly from")
        .help("give it `\"over\": 0`, or put a cut before it");
    return;
  }
}

void check_priorities(const RuleContext& context, RuleReporter& report) {
  const ir::Asset& asset = context.asset;
  if (asset.kind != wire::AssetKind::Rig) return;
  const auto complain = [&](const Place& place, std::int32_t priority) {
    if (priority >= wire::kPlayerPriority) return;
    report
        .at(place, "at priority {} this can never show, as the player's view has {}", priority,
            wire::kPlayerPriority)
        .help("give it {} or more", wire::kPlayerPriority);
  };
  for (const ir::Volume& volume : asset.volumes.rows()) complain(volume.place, volume.priority);
  wire::ViewId player_view = asset.rig.rows().front().player_view;
  if (!player_view) {
    player_view.index = static_cast<std::uint32_t>(
        std::ranges::find_if(asset.views.rows(), wire::is_in_person, &ir::View::body) -
        asset.views.rows().begin());
  }
  for (const wire::ViewId id : asset.views.ids()) {
    // The player's view and a volume's are shown at a priority that is not their own.
    if (id == player_view || std::ranges::count(asset.volumes.rows(), id, &ir::Volume::view) > 0)
      continue;
    complain(asset.views[id].place, asset.views[id].priority);
  }
}

/// Follows one camera along the links of a story: on entering each node, whether some route has it
/// live.
class CameraUse {
 public:
  struct Command {
    const ir::Cue* cue;
    bool activates;
  };
  using Commands = std::map<wire::NodeId, std::vector<Command>>;

  CameraUse(const flow::Links& links, const Commands& commands) {
    std::vector<std::uint32_t> after_activation;
    for (const auto& [node, own] : commands) {
      if (!own.back().activates || !links.is_reached[node.index]) continue;
      for (const Edge& edge : links.graph.edges(node.index)) after_activation.push_back(edge.to);
    }
    const auto keeps_it = [&](std::uint32_t from, const Edge& /*edge*/) {
      return !commands.contains({from});
    };
    may_be_live_ = links.graph.filtered(keeps_it).reached_from(after_activation);
  }

  bool may_be_live_on_entering(wire::NodeId node) const { return may_be_live_[node.index]; }

 private:
  std::vector<bool> may_be_live_;
};

/// Each camera's commands, by node and in order of time. It is empty without a rig or a list of
/// cameras, as the game then owns them and may release them from its script.
std::map<std::string_view, CameraUse::Commands> camera_commands(const RuleContext& context) {
  std::map<std::string_view, CameraUse::Commands> by_camera;
  const ir::Asset& asset = context.asset;
  if (context.project.names(ir::Vocabulary::Cameras) == nullptr) return by_camera;
  const auto is_command = [](const ir::Cue& cue) {
    return std::holds_alternative<wire::Camera>(cue.action);
  };
  for (const wire::NodeId id : asset.nodes.ids()) {
    const ir::Node& node = asset.nodes[id];
    if (std::ranges::none_of(asset.cues[node.embedded], is_command) &&
        std::ranges::none_of(asset.cues[node.timeline], is_command))
      continue;
    for (const schedule::Firing& firing : schedule::all_firings(asset, node)) {
      const ir::Cue& cue = asset.cues[firing.cue];
      const auto* command = std::get_if<wire::Camera>(&cue.action);
      if (command == nullptr || !command->vcam) continue;
      if (!context.project.names(ir::Vocabulary::Cameras)->contains(asset[command->vcam]))
        return {};
      by_camera[asset[command->vcam]][id].push_back({&cue, command->op != wire::CameraOp::Release});
    }
  }
  return by_camera;
}

/// An `End` that links lead to from a node, without passing one of `avoided`.
const ir::Node* end_after(const RuleContext& context, wire::NodeId node,
                          const std::set<wire::NodeId>& avoided) {
  std::vector<bool> is_passed(context.asset.nodes.size());
  for (const wire::NodeId other : avoided) is_passed[other.index] = true;
  for (const wire::NodeId reached : flow::claim_nodes(context.links.graph, node, is_passed)) {
    if (context.asset.nodes[reached].exit == wire::Exit::End) return &context.asset.nodes[reached];
  }
  return nullptr;
}

void check_cameras_are_released(const RuleContext& context, RuleReporter& report) {
  for (const auto& [name, commands] : camera_commands(context)) {
    const CameraUse use(context.links, commands);
    std::set<wire::NodeId> releasing;
    for (const auto& [node, own] : commands) {
      if (!own.back().activates) releasing.insert(node);
    }
    const auto ends_live = [&, &by_node = commands](wire::NodeId node) {
      if (context.asset.nodes[node].exit != wire::Exit::End) return false;
      return by_node.contains(node) ? !releasing.contains(node) : use.may_be_live_on_entering(node);
    };
    bool may_end_live = false;
    for (const wire::NodeId node : context.asset.nodes.ids())
      may_end_live = may_end_live || ends_live(node);
    for (const auto& [node, own] : commands) {
      const ir::Node* end =
          may_end_live && own.back().activates ? end_after(context, node, releasing) : nullptr;
      if (end == nullptr || !context.prover.may_end_after(node, releasing)) continue;
      report
          .at(own.back().cue->place, "the camera {} can still be live when the conversation ends",
              quoted(name))
          .note(end->place.span, "it can end here")
          .help("add a `Release` on the way, unless the game's script releases it");
      break;
    }
  }
}

void check_cameras_are_activated(const RuleContext& context, RuleReporter& report) {
  for (const auto& [name, commands] : camera_commands(context)) {
    const DeclaredNames* live = context.project.names(ir::Vocabulary::LiveCameras);
    if (live != nullptr && live->contains(name)) continue;
    const CameraUse use(context.links, commands);
    for (const auto& [node, own] : commands) {
      // One release that tidies up after several routes is right if any of them needs it.
      bool may_be_live = use.may_be_live_on_entering(node) || !context.links.is_reached[node.index];
      for (const CameraUse::Command& command : own) {
        if (std::exchange(may_be_live, command.activates) || command.activates) continue;
        report
            .at(command.cue->place,
                "the camera {} is released, but no route to here has activated it", quoted(name))
            .help("remove this, unless the game activates it before the conversation");
      }
    }
  }
}

constexpr std::array kCameraChecks{
    Check{
        .rule = {.name = "first-shot-moves",
                 .always_error = true,
                 .summary = "The shot that fires first is a dolly",
                 .explanation =
                     "A dolly leaves from the shot before it, and the game's own camera is none. "
                     "To open on a move, cut to its start and dolly on the same `at`.",
                 .example = "{ \"at\": 0, \"do\": \"shot\", \"name\": \"wide\", \"over\": 3, … }"},
        .needs = Check::Needs::Nothing,
        .run = check_first_shot_is_cut},
    Check{.rule =
              {.name = "camera-never-shows",
               .severity = Severity::Warning,
               .summary = "A camera or a volume has a priority below the player's view",
               .explanation =
                   "The player's view is a request at priority 10 that is never released, so "
                   "activating anything lower has no effect. At exactly 10 the newer request wins.",
               .example = "- {name: gulls, priority: 5, body: {fixed: {position: [0, 9, 0]}}}"},
          .run = check_priorities},
    Check{.rule = {.name = "camera-left-active",
                   .severity = Severity::Warning,
                   .summary = "A dialogue can end with one of its cameras still live",
                   .explanation = "The player would get control back while looking through it. It "
                                  "is checked once a rig or `names.cameras` declares the cameras. "
                                  "Automatic coverage is released by itself.",
                   .example = "Do(id: \"look\", actions: [Camera(op: Activate(vcam: \"gulls\"))], "
                              "next: \"end\")"},
          .is_for_each_language = true,
          .run = check_cameras_are_released},
    Check{.rule = {.name = "camera-not-active",
                   .severity = Severity::Warning,
                   .summary = "A dialogue releases a camera that it has not activated",
                   .explanation = "The release does nothing, so it probably names the wrong "
                                  "camera, and the right one stays live. It is checked once a rig "
                                  "or `names.cameras` declares the cameras.",
                   .example = "Do(id: \"first\", actions: [Camera(op: Release(vcam: \"gulls\"))], "
                              "next: \"end\")"},
          .is_for_each_language = true,
          .run = check_cameras_are_activated},
};

}  // namespace

std::span<const Check> camera_checks() {
  return kCameraChecks;
}

}  // namespace cine::validate
