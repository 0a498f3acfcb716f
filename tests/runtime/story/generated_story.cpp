#include "tests/runtime/story/generated_story.hpp"

#include <array>
#include <span>

#include "runtime/format/checksum.hpp"

namespace cine::test {
namespace {

constexpr std::string_view kRandomProject = R"(
rich_text: true
names: {flags: [rich, brave, score]}
variables:
  met: false
  gold: {start: 2, min: 0, max: 5}
  debt: -3
  pace: {start: 1.5, min: -2.5, max: 7.1}
  mood: {start: calm, one_of: [calm, wary, angry]}
  hero: {start: Stranger, owner: game}
  title: Sir
functions:
  has_item: {takes: [text], gives: bool}
  price: {takes: [int, number, bool], gives: int}
  nickname: {takes: [text], gives: text}
  luck: {takes: [], gives: number}
)";

// In a pattern, `$b`, `$i`, `$n` and `$t` stand for an expression that gives a bool, an int, a
// number or a text. The first `kLeaves` patterns of each of these lists have none.
constexpr std::size_t kLeaves = 4;

using Patterns = std::span<const std::string_view>;

constexpr auto kBools = std::to_array<std::string_view>(
    {"met", "rich", "(brave and not rich)", "(mood != 'wary')", "has_item($t)", "($i < $i)",
     "($n >= $i)", "($t == $t)", "($b and $b)", "($b or not $b)", "(dice(2) == 1)"});
constexpr auto kInts = std::to_array<std::string_view>(
    {"gold", "debt", "3", "dice(6)", "($i + $i)", "($i * 2000000000)", "($i / $i)", "($i % $i)",
     "min($i, score)", "round($n)", "price($i, $n, $b)", "dice($i)"});
constexpr auto kNumbers = std::to_array<std::string_view>(
    {"pace", "0.1", "2.5", "luck()", "($n * $n)", "($i - $n)", "($n / $i)", "abs(-$n)"});
constexpr auto kTexts =
    std::to_array<std::string_view>({"hero", "title", "'灯台'", "''", "($t + $t)", "nickname($t)"});

constexpr auto kTextPieces = std::to_array<std::string_view>({
    "Né 👍🏽",
    "{$i}",
    "{$t}, {$b}",
    "{$n} {mood}",
    "[wave size=2]a{$t}[b]c[/wave]d[/b]",
    "[shake/]",
    "<color={$t}>{gold}</color>",
    R"([plural value={$i} one="% coin" other="% {$t}"/])",
    R"([ordinal value={$i} one="%st" two="%nd" few="%rd" other="%th"/])",
    R"([select value={mood} calm="Hm" other="{$i}!"/])",
});

constexpr auto kStoryActions = std::to_array<std::string_view>({
    R"({Set: {key: gold, to: "$i"}})",
    R"({Set: {key: debt, to: "$i"}})",
    R"({Set: {key: score, to: "$i"}})",
    R"({Set: {key: met, to: "$b"}})",
    R"({Set: {key: pace, to: "$n"}})",
    R"({Set: {key: title, to: "$t"}})",
    R"({Set: {key: mood, to: "'<wary|angry>'"}})",
    "{Add: {key: <gold|score>, by: <1|-2>}}",
    "{Flag: {key: <met|rich>, value: <true|false>}}",
    "{Pause: {secs: <0|0.35>}}",
    "{Await: {name: door, limit: <0.2|0.75><|, sets: [brave, hero]>}}",
    "{Music: {name: <calm|chase>}}",
    "{Fade: {to: <0|1>, over: <0|0.8>}}",
    "{Shake: {amp: 0.1, over: 1}}",
    "{Sound: {cue: thud}}",
});

/// Nodes lead only to later ones, but for once-only options, so every conversation ends.
class StoryGenerator {
 public:
  /// `callees` is a pattern for the fields of a `Play`.
  StoryGenerator(Random& random, std::string_view callees)
      : dice_(random), callees_(callees), last_(3 + random.below(4)) {}

  std::string source() {
    std::string text = "speakers: [{id: ada, name: '[b]{title}[/b] Ada'}, {id: bo, name: Bo}]\n";
    text += "speed: 10\nstart: n0\nentries: {late: n2}\nnodes:";
    for (at_ = 0; at_ < last_; ++at_) text += "\n  - " + node();
    return text + "\n  - End: {id: " + id(last_) + ", timeline: " + timeline() + "}\n";
  }

 private:
  static std::string id(unsigned index) { return fmt::format("n{}", index); }

  static Patterns patterns_of(char type) {
    if (type == 'b') return kBools;
    if (type == 'i') return kInts;
    return type == 'n' ? Patterns(kNumbers) : Patterns(kTexts);
  }

  std::string expand(std::string_view pattern, unsigned depth = 2) {
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      if (pattern[at] != '$') {
        text += pattern[at];
        continue;
      }
      const Patterns patterns = patterns_of(pattern[++at]);
      text += expand(patterns[dice_.below(depth > 0 ? patterns.size() : kLeaves)], depth - 1);
    }
    return text;
  }

  std::string next() const { return id(at_ + 1); }
  std::string any_later() { return id(at_ + 1 + dice_.below(std::min(last_ - at_, 2U))); }
  std::string condition() { return "if: " + yaml_text(expand("$b")); }

  std::string marked_text(std::string text) {
    for (unsigned left = dice_.below(3); left > 0; --left)
      text += expand(kTextPieces[dice_.below(kTextPieces.size())]);
    return yaml_text(text);
  }

  std::string action() {
    if (dice_.one_in(5)) return "{Play: {asset: " + dice_.fill(callees_) + "}}";
    return expand(dice_.fill(kStoryActions[dice_.below(kStoryActions.size())]));
  }

  std::string timed_actions(std::string_view when) {
    return some(dice_, 2, [&] {
      const std::string head = dice_.fill(when);
      return "{" + head + ", action: " + action() + "}";
    });
  }

  std::string timeline() { return timed_actions("at: <0|0.1|0.3|0.9>"); }

  std::string node() {
    const std::string head = "{id: " + id(at_) + ", ";
    switch (dice_.below(7)) {
      case 0: return "Choice: " + head + choice() + "}";
      case 1: return "Branch: " + head + branch() + "}";
      case 2: return "Pick: " + head + pick() + "}";
      case 3:
      case 4: return "Do: " + head + deed() + "}";
      default: return "Line: " + head + line() + "}";
    }
  }

  std::string choice() {
    std::string text = "prompt: " + marked_text("Well? ");
    text += ", options: [{text: " + marked_text("On ") + ", next: " + next() + "}";
    text += ", {text: Ahead, tags: [bold], next: " + any_later();
    text += ", " + condition() + "}";
    return text + dice_.fill(", {text: Again, once: <true|Game>, next: ") + id(at_ / 2) + "}]";
  }

  std::string branch() {
    const std::string test = condition();
    return test + ", then: " + next() + ", else: " + any_later();
  }

  std::string pick() {
    std::string text = dice_.fill("how: <First|Sequence|Cycle|Random>, of: [");
    for (unsigned left = 1 + dice_.below(3); left > 0; --left) {
      text += "{next: " + any_later();
      text += dice_.one_in(2) ? "}, " : ", " + condition() + "}, ";
    }
    return text + "], else: " + next();
  }

  std::string deed() {
    const std::string actions = some(dice_, 4, [&] { return action(); });
    return "actions: " + actions + ", timeline: " + timeline() + ", next: " + next();
  }

  std::string line() {
    std::string text = dice_.fill("<speaker: ada, |speaker: bo, |>secs: <0|0|0.6>, text: ");
    text += marked_text(dice_.fill("<Why|So[pause=250/]o>"));
    text += ", events: " + timed_actions("at_char: <0|1|3>");
    return text + ", timeline: " + timeline() + ", next: " + next();
  }

  Random& dice_;
  std::string_view callees_;
  unsigned last_;
  unsigned at_ = 0;
};

void answer_function(unsigned seed, cine_player* player, const cine_event& event) {
  const std::uint64_t hash = wire::identity_of(describe_story(player).c_str()) / 8 + seed;
  // Some answers are so long that two together are cut.
  std::string text;
  while (text.size() < (hash % 3) * 100) text += "é灯";
  const double scale = std::string_view(event.as.function.name) == "luck" ? 0.3 : 1;
  cine_value answer = number_value(scale * (static_cast<double>(hash % 7) - 2));
  if (event.as.function.gives == CINE_VALUE_BOOL) answer = bool_value(hash % 2 == 0);
  if (event.as.function.gives == CINE_VALUE_TEXT) answer = text_value(text.c_str());
  cine_player_give(player, &answer);
}

}  // namespace

std::string random_story(unsigned seed) {
  Random random(seed);
  StorySources sources;
  sources["main"] =
      StoryGenerator(random, "<middle|middle, entry: late|tail|sheet|piece>").source();
  sources["middle"] = StoryGenerator(random, "<tail|tail, entry: late|sheet>").source();
  sources["tail"] = StoryGenerator(random, "<sheet|piece>").source();
  sources["sheet"] = random_sheet_source(random);
  sources["piece"] = random_scene_source(random);
  return baked_story(kRandomProject, sources);
}

void attach_story_host(const AutoHost& host, StoryFixture& fixture) {
  host.attach(fixture);
  cine_store_reset(fixture.store.get(), host.seed);
  fixture.respond = [seed = host.seed, &fixture,
                     answer = fixture.respond](const cine_event& event) {
    if (event.kind == CINE_EVENT_FUNCTION) answer_function(seed, fixture.get(), event);
    if (event.kind == CINE_EVENT_AWAIT) {
      const cine_value name = text_value(seed % 2 == 0 ? "[b]{gold}" : "Zoë");
      cine_player_answer_value(fixture.get(), event.token, "hero", &name);
    }
    answer(event);
  };
}

}  // namespace cine::test
