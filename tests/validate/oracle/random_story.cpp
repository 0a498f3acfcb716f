#include "tests/validate/oracle/random_story.hpp"

#include <fmt/format.h>
#include <random>

// No expression here draws two random numbers in an order that the compiler may choose, so a seed
// gives the same story everywhere. Templates are filled from left to right instead.

namespace cine::test {
namespace {

using Family = RandomStory::Family;
using Words = std::vector<std::string>;
using Values = std::vector<sim::StoryValue>;

/// Something that a story can use, with templates for doing so. In those, `~` stands for a
/// relation and `#` for a digit from 0 to 3. One that begins with `!` needs an estimate.
struct Feature {
  std::string name;
  std::string declaration;  ///< Empty for a flag, or for dice.
  Values domain;
  Words tests;
  Words actions;
  Words needs;  ///< The other features that the templates name.
  bool is_sampled = false;
};

Values whole_numbers(int low, int high) {
  Values all;
  for (int value = low; value <= high; ++value) all.emplace_back(static_cast<double>(value));
  return all;
}

std::string set_action(const std::string& key, const std::string& to) {
  return fmt::format(R"(Set(key: "{}", to: "{}"))", key, to);
}

std::string add_action(const std::string& key, int by) {
  return fmt::format(R"(Add(key: "{}", by: {}))", key, by);
}

std::string flag_action(const std::string& key, const std::string& value) {
  return fmt::format(R"(Flag(key: "{}", value: {}))", key, value);
}

std::string await_action(const std::string& key) {
  return fmt::format(R"(Await(name: "ask", limit: 0.25, sets: ["{}"]))", key);
}

Feature truth(const std::string& name, const std::string& declaration, bool is_awaited) {
  Feature feature{name,
                  declaration,
                  declaration.empty() ? whole_numbers(0, 1) : Values{false, true},
                  {name, "not " + name},
                  {flag_action(name, "true"), flag_action(name, "true"), flag_action(name, "false"),
                   set_action(name, "not " + name)}};
  if (is_awaited) feature.actions.push_back(await_action(name));
  return feature;
}

std::vector<Feature> flag_features() {
  return {
      truth("a", "", true),
      truth("b", "", false),
      {"k", "", whole_numbers(-1, 4), {"k ~ #"}, {flag_action("k", "#"), await_action("k")}},
      // Each entry sets this one, so its start value does not matter.
      {"tally",
       "",
       whole_numbers(0, 0),
       {"tally ~ #"},
       {set_action("tally", "min(tally + 1, 3)"), set_action("tally", "max(tally - 2, -1)")}},
      {"dice", "", {}, {"dice(2) == 1", "dice(3) ~ 2"}, {"Pause(secs: 1)"}},
  };
}

std::vector<Feature> whole_number_features() {
  return {
      {"n",
       "{start: 0, min: 0, max: 3}",
       whole_numbers(0, 3),
       {"n ~ #"},
       {add_action("n", 1), add_action("n", 1), add_action("n", -1), add_action("n", 2),
        flag_action("n", "#")}},
      {"m",
       "{start: 1, min: -1, max: 2}",
       whole_numbers(-1, 2),
       {"m ~ n", "m + n ~ #", "m * n ~ #", "n % 2 == abs(m)", "n / m ~ 1", "# - m ~ n"},
       {set_action("m", "n - m"), set_action("n", "n + m"), set_action("m", "-m"),
        set_action("m", "m * 2"), set_action("n", "max(m, n - 1)"), add_action("m", -1),
        await_action("m")},
       {"n"}},
      {"q",
       "{start: 1, min: 0, max: 2, owner: game}",
       whole_numbers(0, 2),
       {"q ~ #", "q ~ 1"},
       {add_action("q", -1), add_action("q", 1), await_action("q")}},
      {"stage",
       "0",
       whole_numbers(-1, 4),
       {"stage ~ #", "stage == #"},
       {flag_action("stage", "#")}},
      {"big",
       "2147483645",
       {-2147483648.0, -1.0, 0.0, 2147483645.0, 2147483647.0},
       {"big ~ 2147483646", "big ~ 0", "big == 2147483647", "big + 2 ~ 2147483647",
        "big < -2147483647", "big * 2 ~ 2147483647"},
       {add_action("big", INT32_MAX), add_action("big", -INT32_MAX),
        "!" + set_action("big", "-big")},
       {},
       true},
      {"top",
       "2147483644",
       whole_numbers(INT32_MAX - 4, INT32_MAX - 1),
       {"top ~ 2147483646", "top ~ 2147483647", "top - 1 ~ 2147483645"},
       {add_action("top", 1), add_action("top", 2), set_action("top", "2147483643")},
       {},
       true},
  };
}

std::vector<Feature> variable_features() {
  const auto texts = [](const Words& words) { return Values(words.begin(), words.end()); };
  std::vector<Feature> all{
      truth("a", "false", false),
      truth("b", "true", true),
      truth("g", "{start: false, owner: game}", true),
      {"mood",
       "{start: calm, one_of: [calm, wary, angry]}",
       texts({"calm", "wary", "angry"}),
       {"mood ~ 'wary'", "mood == 'angry'", "mood != 'calm'"},
       {set_action("mood", "'wary'"), set_action("mood", "'angry'"), set_action("mood", "'calm'"),
        await_action("mood")}},
      {"hero",
       "{start: ada, owner: game}",
       texts({"ada", "bo", "cy"}),
       {"hero == 'ada'", "hero != 'bo'", "hero == 'bo'"},
       {set_action("hero", "'bo'"), await_action("hero")}},
      {"title",
       "sir",
       texts({"sir", "dame", "other"}),
       {"title == 'sir'", "title != 'dame'", "!title < 'other'", "!title + 's' == 'dames'"},
       {set_action("title", "'dame'"), set_action("title", "'sir'")},
       {},
       true},
      {"pace",
       "{start: 1.0, min: 0, max: 2}",
       {0.0, 0.5, 1.0, 1.5, 2.0},
       {"pace ~ 1.5", "pace ~ 0.5", "!round(pace) ~ 1"},
       {set_action("pace", "0.5"), set_action("pace", "2.5"),
        "!" + set_action("pace", "pace + 0.5")},
       {},
       true},
      {"has",
       "{takes: [text], gives: bool}",
       {false, true},
       {"has('key')", "not has('key')", "has('map')"},
       {set_action("a", "has('key') and not has('map')")},
       {"a"}},
      {"count",
       "{takes: [int], gives: int}",
       whole_numbers(-1, 4),
       {"count(1) ~ #", "count(1) ~ #", "!count(n) ~ #"},
       {"!" + set_action("n", "count(1)")},
       {"n"}},
      {"dice",
       "",
       {},
       {"dice(2) == 1", "dice(3) ~ 2", "dice(3) ~ n"},
       {set_action("n", "dice(3)"), set_action("n", "n + dice(2) - 1")},
       {"n"}},
  };
  std::ranges::move(whole_number_features(), std::back_inserter(all));
  return all;
}

/// It never falls by a step, so all the values above its tests act alike.
Feature rising_counter() {
  return {"y",
          "0",
          whole_numbers(0, 8),
          {"y ~ #", "y ~ 6", "y ~ 7"},
          {add_action("y", 2), add_action("y", 3), add_action("y", 2), flag_action("y", "#")}};
}

class StoryWriter {
 public:
  StoryWriter(RandomStory& story, Family family, unsigned seed)
      : story_(story), family_(family), random_(seed) {}

  void write() {
    choose_features();
    always_ends_ = family_ == Family::Game && one_in(2);
    dialogues_ = family_ == Family::Game ? 2 + below(3) : 1;
    if (family_ != Family::Game && family_ != Family::Counters && one_in(3))
      dialogues_ += 1 + below(2);
    has_side_entry_.resize(dialogues_);
    for (own_ = dialogues_; own_-- > 0;) story_.files[fmt::format("d{}.ron", own_)] = dialogue();
    const std::string rules = game_rules();
    story_.files_to_play = story_.files;
    if (has_project_) story_.files["cine.yaml"] = declarations(false) + rules;
    if (has_project_ || story_.has_narrowed_counter)
      story_.files_to_play["cine.yaml"] = declarations(true);
    if (!conditions_.empty()) story_.files_to_play["conditions.ron"] = conditions_dialogue();
  }

 private:
  unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }
  bool one_in(unsigned count) { return below(count) == 0; }

  template <class Item>
  Item any_of(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  void use(const std::vector<Feature>& pool, const std::string& name) {
    if (std::ranges::count(features_, name, &Feature::name) > 0) return;
    const Feature& feature = *std::ranges::find(pool, name, &Feature::name);
    features_.push_back(feature);
    story_.domains[name] = feature.domain;
    if (feature.is_sampled) story_.sampled.insert(name);
    if (!has_project_ || feature.declaration.find("game") != std::string::npos)
      story_.owned_by_game.insert(name);
    for (const std::string& needed : feature.needs) use(pool, needed);
  }

  void choose_features() {
    has_project_ = family_ == Family::Counters ? !one_in(4) : family_ != Family::Flags;
    if (family_ == Family::Counters) {
      const bool has_two = has_project_ && one_in(3);
      counter_limit_ = has_two ? 31 : one_in(5) ? 511 : 127;
      use({wide_counter()}, "x");
      story_.has_narrowed_counter = true;
      if (has_two) return use({rising_counter()}, "y");
      if (!has_project_ || one_in(2)) return;
      return use(variable_features(), any_of(Words{"a", "n"}));
    }
    const std::vector<Feature> pool = has_project_ ? variable_features() : flag_features();
    for (const std::size_t wanted = 2 + below(2); features_.size() < wanted;)
      use(pool, any_of(pool).name);
  }

  Feature wide_counter() {
    Feature counter{"x", std::to_string(below(4)),
                    whole_numbers(-counter_limit_ - 1, counter_limit_)};
    for (const int limit : {0, 5, -7, 24, -30, 41, -170, 200}) {
      if (limit == 0 || (2 * std::abs(limit) < counter_limit_ && one_in(2)))
        counter.tests.push_back(fmt::format("x ~ {}", limit));
    }
    for (const int step : {1, -1, 2, -2, 3, -3, 4, -6}) {
      if (one_in(2)) counter.actions.push_back(add_action("x", step));
    }
    counter.actions.push_back(one_in(2) ? flag_action("x", "#") : add_action("x", 1));
    return counter;
  }

  std::string filled(const std::string& pattern) {
    std::string text;
    for (const char letter : pattern) {
      if (letter == '~') {
        text += any_of(Words{"<", "<=", "==", "!=", ">=", ">"});
      } else if (letter == '#') {
        text += std::to_string(below(4));
      } else if (letter == '!' && text.empty()) {
        story_.needs_estimates = true;
      } else {
        text += letter;
      }
    }
    return text;
  }

  /// The project file's conditions throw no dice and call no functions.
  std::string test(bool is_pure) {
    for (;;) {
      const Feature& feature = features_[below(features_.size())];
      if (!is_pure || !(feature.name == "dice" || is_function(feature)))
        return filled(any_of(feature.tests));
    }
  }

  std::string condition(bool is_pure = false) {
    std::string whole = test(is_pure);
    while (one_in(4)) {
      whole.insert(0, one_in(4) ? "not (" : "(");
      whole += one_in(2) ? ") and " : ") or ";
      whole += test(is_pure);
    }
    return whole;
  }

  std::string action() {
    if (own_ + 1 < dialogues_ && one_in(family_ == Family::Game ? 12 : 3)) {
      const unsigned callee = own_ + 1 + below(dialogues_ - own_ - 1);
      return fmt::format(R"(Play(asset: "d{}"{}))", callee,
                         has_side_entry_[callee] && one_in(2) ? R"(, entry: "side")" : "");
    }
    if (one_in(10)) return "Pause(secs: 0.5)";
    return filled(any_of(features_[below(features_.size())].actions));
  }

  unsigned onward(unsigned from) {
    const unsigned id = from + 1 + below(2);
    return id < size_ ? id : 99;
  }

  /// In a story with a counter of 32 bits, every loop has the first node, which is a choice.
  unsigned target(unsigned from, unsigned odds_of_going_back) {
    if (family_ == Family::Counters) return from > 0 && !one_in(4) ? 0 : onward(from);
    if (always_ends_) return onward(from);
    if (!hubs_.empty() && hubs_.back() != from && one_in(3)) return any_of(hubs_);
    return one_in(odds_of_going_back) ? below(from + 1) : onward(from);
  }

  std::string choice(unsigned id) {
    const bool is_wide = one_in(family_ == Family::Game ? 12 : 4) || family_ == Family::Counters;
    hubs_.push_back(id);
    std::string options;
    for (unsigned count = is_wide ? 3 + below(4) : 1 + below(3); count > 0; --count) {
      const unsigned next = is_wide ? id + 1 + below(size_ - id) : target(id, 5);
      options += fmt::format("\n  (text: \"o{}\", next: {}", count, next < size_ ? next : 99);
      const bool is_last = count == 1;
      if (is_last && (always_ends_ || one_in(2)) && family_ != Family::Counters) {
        options += "),";
        continue;
      }
      if (one_in(2) || next >= size_) options += fmt::format(R"(, if: "{}")", condition());
      if (one_in(family_ == Family::Counters ? 12 : 2))
        options += one_in(3) ? ", once: Game" : ", once: true";
      options += "),";
    }
    return fmt::format("Choice(id: {}, options: [{}])", id, options);
  }

  std::string line(unsigned id) {
    const bool throws = story_.domains.contains("dice") && one_in(4);
    std::string text = fmt::format(R"(Line(id: {}, text: "{}", next: {}, events: [)", id,
                                   throws ? "A{dice(2)}." : "Ah.", target(id, 6));
    for (unsigned count = below(3), at = 0; count > 0; --count) {
      at = std::min(at + below(3), 3U);
      text += fmt::format("(at_char: {}, action: {}), ", at, action());
    }
    if (family_ == Family::Counters || !one_in(family_ == Family::Game ? 8 : 3)) return text + "])";
    story_.needs_estimates = true;
    text += "], timeline: [";
    for (unsigned count = 1 + below(2), at = 0; count > 0; --count) {
      at += 10 * below(3);
      text += fmt::format("(at: 0.{:02}, action: {}), ", at, action());
    }
    return text + "])";
  }

  std::string pick(unsigned id) {
    std::string text = fmt::format("Pick(id: {}, how: {}, of: [", id,
                                   any_of(Words{"First", "Sequence", "Cycle", "Random"}));
    for (unsigned count = 2 + below(2); count > 0; --count) {
      text += fmt::format("(next: {}", target(id, 10));
      text += one_in(2) ? fmt::format(R"(, if: "{}"), )", condition()) : "), ";
    }
    return text + (one_in(2) ? fmt::format("], else: {})", onward(id)) : "])");
  }

  std::string node(unsigned id) {
    const unsigned kind = below(10);
    if (family_ == Family::Counters ? id == 0 : kind < 3) return choice(id);
    if (kind == 3 || kind == 4) return line(id);
    if (kind == 5 && family_ != Family::Counters) return pick(id);
    if (kind == 6 || (kind == 7 && family_ != Family::Counters)) {
      const unsigned then = target(id, 3);
      const unsigned otherwise = then == onward(id) ? target(id, 10) : onward(id);
      return fmt::format(R"(Branch(id: {}, if: "{}", then: {}, else: {}))", id, condition(), then,
                         otherwise);
    }
    std::string actions = action();
    if (one_in(3)) actions += ", " + action();
    return fmt::format("Do(id: {}, actions: [{}], next: {})", id, actions, target(id, 20));
  }

  std::string dialogue() {
    size_ = family_ == Family::Game || own_ > 0 ? 2 + below(3) : 3 + below(6);
    hubs_.clear();
    std::string nodes;
    for (unsigned id = 0; id < size_; ++id) nodes += node(id) + ",\n";
    const auto entry = [&](unsigned id) {
      if (!story_.domains.contains("tally")) return id;
      nodes += fmt::format("Do(id: {}, actions: [{}], next: {}),\n", 50 + id,
                           flag_action("tally", "0"), id);
      return 50 + id;
    };
    std::string head = fmt::format("start: {}", entry(0));
    has_side_entry_[own_] = one_in(4);
    if (has_side_entry_[own_])
      head += fmt::format(R"(, entries: {{"side": {}}})", entry(1 + below(size_ - 1)));
    return fmt::format(
        "Dialogue(id: \"d{}\", speakers: [], markup: true, speed: 10, {}, nodes: [\n{}End(id: "
        "99)])\n",
        own_, head, nodes);
  }

  static bool is_function(const Feature& feature) {
    return feature.declaration.starts_with("{takes");
  }

  std::string declarations(bool is_narrowed) const {
    std::string variables = "  holds: false\n";
    std::string functions;
    for (const Feature& feature : features_) {
      std::string declaration = feature.declaration;
      if (is_narrowed && feature.name == "x")
        declaration = fmt::format("{{start: {}, min: {}, max: {}}}", declaration,
                                  -counter_limit_ - 1, counter_limit_);
      if (is_narrowed && feature.name == "y") declaration = "{start: 0, max: 8}";
      if (!declaration.empty())
        (is_function(feature) ? functions : variables) +=
            fmt::format("  {}: {}\n", feature.name, declaration);
    }
    return "variables:\n" + variables + (functions.empty() ? "" : "functions:\n" + functions);
  }

  /// Returns the line of the project file that lists a start.
  std::string add_start(unsigned dialogue, const std::string& entry, bool has_rules) {
    RandomStory::Start& start = story_.starts.emplace_back(
        RandomStory::Start{.asset = fmt::format("d{}", dialogue), .entry = entry});
    start.is_once = has_rules && one_in(always_ends_ ? 2 : 3);
    if (has_rules && dialogue > 0 && one_in(2))
      conditions_.insert(start.condition = condition(true));
    return fmt::format("  \"{}{}\": {{once: {}{}}}\n", start.asset,
                       entry.empty() ? "" : "#" + entry, start.is_once,
                       start.condition.empty() ? "" : ", if: \"" + start.condition + '"');
  }

  std::string game_rules() {
    const bool is_listed = has_project_ && (family_ == Family::Game ? !one_in(4) : one_in(3));
    std::string listed;
    for (unsigned index = 0; index < dialogues_; ++index) {
      const auto is_started = [&] { return !is_listed || (family_ == Family::Game && !one_in(4)); };
      if (index == 0 || is_started()) listed += add_start(index, "", is_listed);
      if (has_side_entry_[index] && is_started()) listed += add_start(index, "side", is_listed);
    }
    std::string rules = is_listed ? "conversations:\n" + listed : "";
    const unsigned goals = family_ == Family::Game                       ? 1 + below(3)
                           : family_ == Family::Counters && has_project_ ? below(2)
                                                                         : 0;
    for (unsigned index = 0; index < goals; ++index) {
      conditions_.insert(story_.goals.emplace_back(condition(true)));
      rules += fmt::format("{}  goal{}: \"{}\"\n", index == 0 ? "goals:\n" : "", index,
                           story_.goals.back());
    }
    return rules;
  }

  std::string conditions_dialogue() const {
    std::string entries;
    std::string nodes;
    unsigned id = 0;
    for (const std::string& each : conditions_) {
      entries += fmt::format(R"("{}": {}, )", each, ++id);
      nodes += fmt::format("Do(id: {}, actions: [{}], next: 0),\n", id, set_action("holds", each));
    }
    return fmt::format(
        "Dialogue(id: \"conditions\", speakers: [], start: 0, entries: {{{}}}, nodes: [\n{}End(id: "
        "0)])\n",
        entries, nodes);
  }

  RandomStory& story_;
  Family family_;
  std::mt19937 random_;
  bool has_project_ = false;
  bool always_ends_ =
      false;               ///< Its conversations have no loops, so more of its plays bear on goals.
  int counter_limit_ = 0;  ///< The most that brute force lets `x` hold.
  std::vector<Feature> features_;
  std::set<std::string> conditions_;
  unsigned dialogues_ = 1;
  std::vector<bool> has_side_entry_;

  // These are of the dialogue that is being written. It plays only those with a greater number.
  unsigned own_ = 0;
  unsigned size_ = 0;
  std::vector<unsigned> hubs_;
};

}  // namespace

RandomStory::RandomStory(Family family, unsigned seed) {
  StoryWriter(*this, family, seed).write();
}

std::string RandomStory::listing() const {
  std::string text;
  for (const auto& [name, content] : files) text += fmt::format("--- {}\n{}", name, content);
  return text;
}

}  // namespace cine::test
