#include "tests/runtime/generated.hpp"

#include <array>
#include <stdexcept>

namespace cine::test {
namespace {

constexpr auto kCuePatterns = std::to_array<std::string_view>({
    "do: walk, who: <ada|bo>, to: <well|ledge|[1, 2]>, gear: <null|jog>, limit: <0.25|0.7|1.5>",
    "do: walk, who: ada, to: bo, gear: null, limit: <0.5|1>",
    "do: wait, who: <ada|bo|line>",
    "do: wait, who: <ada|bo|line>",
    "do: wait, on: winch",
    "do: winch, over: <0.25|0.9>",
    "do: spawn, kind: crab, where: <well|bo>",
    "do: say, who: <ada|bo>, text: <Hm|Look out>, for: <0.25|0.5|1.3>, voice: grunt",
    "do: face, who: ada, to: <bo|well|null>",
    "do: play, who: bo, clip: sit, holds: <true|false>, rate: 1",
    "do: shot, name: move, pos: <ledge|bo|[2, 3, 4]>, look: <ada|well>, over: <0|0.4|2>",
    "do: shot, name: arc, pos: [4, 6, -3], look: ada, over: 1.5, level: <true|false>, "
    "roll: <0|25>, ease: <linear|ease_out>, via: [<|ledge|bo, [1, 2, 3]>]",
    "do: shot, name: chase, pos: [0, 2, -3], look: bo, follows: ada, frame: <world|body>, over: 1",
    "do: fade, to: <0|0.5|1>, over: <0|0.3|1>",
    "do: bars, on: <true|false>, over: <0|0.6>",
    "do: shake, amp: 0.2, over: <0.5|3>",
    "do: sound, cue: thud<|, who: ada|, where: well>",
    "do: music, name: <calm|chase|''>",
    "do: prepare, where: <ledge|ada>",
});

constexpr auto kActionPatterns = std::to_array<std::string_view>({
    "{Pause: {secs: <0|0.1|0.35>}}",
    "{Await: {name: door, limit: <0.2|0.75><|, sets: [brave]>}}",
    "{Flag: {key: <rich|brave>, value: <true|false>}}",
    "{Add: {key: score, by: <1|-2>}}",
    "{Sound: {cue: thud}}",
    "{Vfx: {effect: dust}}",
    "{Music: {name: <calm|chase>}}",
    "{Fade: {to: <0|1>, over: <0|0.8>}}",
    "{Shake: {amp: 0.1, over: 1}}",
    "{Animate: {who: Bo, clip: nod}}",
    "{Script: {fn_name: tally}}",
    "{Event: {name: ping}}",
});

constexpr std::string_view kConditionPattern = "<rich|not rich|brave|rich and brave|rich or brave>";

std::string random_keys(Random& random, std::string_view more) {
  std::string keys;
  unsigned tick = random.below(3) * 5;
  for (unsigned left = 2 + random.below(3); left > 0; --left) {
    keys += fmt::format("{{tick: {}, ", tick);
    keys += random.fill("position: [<0|3.5|-20|40000>, <0|2>, <0|7.25|-9>], yaw: <0|170|-175>, ");
    keys += random.fill("interpolation: <linear|ease_in|ease_out|ease_in_out|step>");
    keys += random.fill(more) + "}, ";
    tick += 1 + random.below(10);
  }
  return "keyframes: [" + keys + "]},\n";
}

/// Nodes lead only to later ones, but for once-only options, so every conversation is bounded.
class DialogueGenerator {
 public:
  explicit DialogueGenerator(Random& random) : dice_(random), last_(2 + random.below(5)) {}

  std::string nodes() {
    std::string text;
    for (at_ = 0; at_ < last_; ++at_) text += "\n  - " + node();
    return text + "\n  - End: {id: " + id(last_) + ", timeline: " + timeline() + "}";
  }

 private:
  static std::string id(unsigned index) { return index == 0 ? "first" : fmt::format("n{}", index); }

  std::string next() const { return id(at_ + 1); }
  std::string any_later() { return id(at_ + 1 + dice_.below(last_ - at_)); }
  std::string action() { return dice_.fill(kActionPatterns[dice_.below(kActionPatterns.size())]); }

  std::string timed_actions(std::string_view when, unsigned most) {
    return some(dice_, most, [&] {
      const std::string head = dice_.fill(when);
      return "{" + head + ", action: " + action() + "}";
    });
  }

  std::string timeline() { return timed_actions("at: <0|0.1|0.3|0.9>", 2); }

  std::string node() {
    const std::string head = "{id: " + id(at_) + ", ";
    switch (dice_.below(5)) {
      case 0: return "Choice: " + head + choice() + "}";
      case 1: return "Branch: " + head + branch() + "}";
      case 2: return "Do: " + head + deed() + "}";
      default: return "Line: " + head + line() + "}";
    }
  }

  std::string choice() {
    std::string options = "{text: On, next: " + next() + "}";
    options += ", {text: Ahead, next: " + any_later();
    options += ", if: " + dice_.fill(kConditionPattern) + "}";
    if (dice_.one_in(2)) options += ", {text: Again, once: true, next: " + id(at_ / 2) + "}";
    return "options: [" + options + "]";
  }

  std::string branch() {
    const std::string condition = dice_.fill(kConditionPattern);
    return "if: " + condition + ", then: " + next() + ", else: " + any_later();
  }

  std::string deed() {
    const std::string actions = some(dice_, 3, [&] { return action(); });
    return "actions: " + actions + ", timeline: " + timeline() + ", next: " + next();
  }

  std::string line() {
    std::string text =
        dice_.fill("<speaker: Ada, |speaker: Bo, |>text: <Why|Né 灯台|Go 👍🏽 on>, ");
    text += dice_.fill("speed: <7|10|33>, secs: <0|0|0.6>, ");
    text += "events: " + timed_actions("at_char: <0|1|3|3>", 3);
    return text + ", timeline: " + timeline() + ", next: " + next();
  }

  Random& dice_;
  unsigned last_;
  unsigned at_ = 0;
};

unsigned hash_event(unsigned seed, const cine_event& event) {
  const auto time = static_cast<std::uint64_t>(event.time);
  const std::uint64_t mixed = (time + seed * 977ULL + event.index * 31ULL) * 0x9E3779B97F4A7C15U;
  return static_cast<unsigned>(mixed >> 40U);
}

unsigned decision(const AutoHost& host, unsigned hash, std::size_t count) {
  const auto among = static_cast<unsigned>(count);
  return host.decide ? host.decide(among) : hash % among;
}

void answer_task(const AutoHost& host, PlayerFixture& fixture, const cine_event& event) {
  const unsigned hash = hash_event(host.seed, event);
  if (event.kind == CINE_EVENT_AWAIT && event.as.awaited.sets.count > 0) {
    fixture->answer(event.token, "brave", static_cast<int32_t>(decision(host, hash, 2)));
  }
  if (host.tasks == TaskPolicy::Never) return;
  const cine_time takes = host.tasks == TaskPolicy::AtOnce ? 0 : (hash / 2 % 6) * (CINE_SECOND / 4);
  cine_player_finish_at(fixture.get(), event.token, event.time + takes);
}

void answer_choice(const AutoHost& host, PlayerFixture& fixture, const cine_event& event) {
  const std::vector<cine_option> options = fixture->options();
  std::vector<uint32_t> offered;
  for (uint32_t index = 0; index < options.size(); ++index) {
    if (options[index].offered) offered.push_back(index);
  }
  if (offered.empty()) throw std::runtime_error("a choice offers nothing");
  fixture->choose(offered[decision(host, hash_event(host.seed, event), offered.size())]);
}

void answer_event(const AutoHost& host, PlayerFixture& fixture, const cine_event& event) {
  if (event.token != 0 && event.kind != CINE_EVENT_TASK_ENDED) answer_task(host, fixture, event);
  if (event.kind == CINE_EVENT_CHOICE) answer_choice(host, fixture, event);
  if (event.kind == CINE_EVENT_LINE_COMPLETE) fixture->press();
  if (event.kind == CINE_EVENT_BLIP && host.presses_early) {
    if (hash_event(host.seed, event) % 8 == 0) fixture->press();
  }
}

}  // namespace

std::string Random::fill(std::string_view pattern) {
  std::string text;
  std::vector<std::string> parts;
  for (const char letter : pattern) {
    if (letter == '<' || letter == '|') {
      parts.emplace_back();
    } else if (letter == '>') {
      text += parts[below(parts.size())];
      parts.clear();
    } else {
      (parts.empty() ? text : parts.back()) += letter;
    }
  }
  return text;
}

std::string some(Random& random, unsigned most, const std::function<std::string()>& item) {
  std::string items;
  for (unsigned left = random.below(most + 1); left > 0; --left) {
    items += item() + (left > 1 ? ", " : "");
  }
  return "[" + items + "]";
}

std::string random_sheet_source(Random& random) {
  std::string cues = "\n  - {at: 0, do: shot, name: open, pos: [0, 5, -9], look: ada, over: 0}";
  for (unsigned left = random.below(20); left > 0; --left) {
    cues += random.fill("\n  - {at: <0|0|0.25|0.333|0.5|0.5|1|1.01|2>, ");
    cues += random.fill(kCuePatterns[random.below(kCuePatterns.size())]) + "}";
  }
  const double end = random.one_in(2) ? 2 : 2.75;
  return sheet_source(end, cues, random.fill("<|go: harbour>"));
}

std::string random_scene_source(Random& random) {
  std::string tracks;
  for (unsigned left = 1 + random.below(2); left > 0; --left) {
    tracks += fmt::format(" {{type: camera, id: camera{}, ", left);
    tracks += random.fill(
        "path-mode: <linear|spline|smooth>, "
        "look-at: {mode: <fixed|forward|static, target: [1, 0, 1]|actor, target-actor: ada, "
        "height: 1>}, ");
    tracks += random_keys(random, ", pitch: <0|30|90>, fov: <40|70>, roll: <0|0|-40>");
  }
  tracks +=
      random.fill(" {type: <actor|actor_motion>, actor_id: ada, path-mode: <linear|spline>, ");
  tracks += random_keys(random, "<|, look_at: [5, 0, 5]>");
  tracks += random.fill(
      " {type: actor_action, actor_id: ada, keyframes: [{tick: <0|7|45>, pose: crouching}]},\n"
      " {type: effect, keyframes: [{tick: <0|10>, sound: thud}, {tick: <10|45>, particle: dust}]}");
  return scene_source(45, "[" + tracks + "]") + random.fill("rate: <20|20|24>\n");
}

std::string random_sheet(Random& random) {
  return baked(random_sheet_source(random));
}

std::string random_scene(Random& random) {
  return baked(random_scene_source(random));
}

std::string random_dialogue(Random& random) {
  const std::string staging = random.fill("<||staging: {who: [Ada, Bo], limit: 0.5}>");
  return dialogue(DialogueGenerator(random).nodes(), staging);
}

std::string random_piece(unsigned seed) {
  Random random(seed);
  if (seed % 3 == 0) return random_sheet(random);
  return seed % 3 == 1 ? random_dialogue(random) : random_scene(random);
}

void AutoHost::attach(PlayerFixture& fixture) const {
  fixture.game.drift = {0.75, 0, -0.5};
  fixture.game.ground = [](double x, double z) { return 0.25 * x - 0.1 * z; };
  fixture.game.flags["rich"] = static_cast<int32_t>(decision(*this, seed / 3, 2));
  fixture.game.flags["brave"] = static_cast<int32_t>(decision(*this, seed / 6, 2));
  fixture.respond = [host = *this, &fixture](const cine_event& event) {
    answer_event(host, fixture, event);
  };
}

void play_out(PlayerFixture& fixture, const std::function<cine_time()>& frame) {
  while (fixture->state() != CINE_STATE_DONE) {
    if (fixture->time() > secs(1000)) throw std::runtime_error("the play does not end");
    fixture->advance(frame());
    while (fixture.take_one()) continue;
  }
}

void play_out(PlayerFixture& fixture) {
  play_out(fixture, [] { return secs(100); });
}

std::string final_output(PlayerFixture& fixture, bool skips) {
  while (fixture->state() != CINE_STATE_DONE) {
    if (skips) fixture->skip();
    if (!fixture.take_one()) fixture->advance(CINE_SECOND);
  }
  return describe_output(fixture.get());
}

bool is_cosmetic(const cine_event& event) {
  return event.kind == CINE_EVENT_SOUND || event.kind == CINE_EVENT_BLIP ||
         event.kind == CINE_EVENT_PARTICLE || event.kind == CINE_EVENT_VFX;
}

bool is_skipped_cosmetic(const cine_event& event) {
  const bool speaks = event.kind == CINE_EVENT_SAY && event.as.line.audio != nullptr;
  return event.skipped && (speaks || is_cosmetic(event));
}

Log full_log(const PlayerFixture& fixture, std::size_t first) {
  Log log;
  for (std::size_t index = first; index < fixture.events.size(); ++index) {
    const cine_event& event = fixture.events[index];
    log.push_back(fmt::format("{} token {}", in_full(event), event.token));
  }
  return log;
}

}  // namespace cine::test
