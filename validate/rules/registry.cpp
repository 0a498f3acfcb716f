#include "validate/rules/registry.hpp"

#include <deque>

#include "compiler/diagnostics/reading_rules.hpp"

namespace cine::validate {
namespace {

/// The table of `rules` in a project file. Its parts point at each other, so none may move.
class RuleTables {
 public:
  explicit RuleTables(std::span<const Rule* const> house_rules = {}, bool is_partial = false) {
    std::vector<const Rule*> rules(all_rules().begin(), all_rules().end());
    rules.insert(rules.end(), house_rules.begin(), house_rules.end());
    for (const Rule* rule : rules) {
      if (options_of(*rule).empty()) {
        fields_.push_back({rule->name, &plain_rule_setting(), schema::kOptional, rule->summary});
        continue;
      }
      OptionsTable& setting = settings_.emplace_back();
      setting.fields.push_back(read::kRuleLevel);
      std::ranges::copy(options_of(*rule), std::back_inserter(setting.fields));
      setting.table = {"", "this rule's setting", setting.fields, 1};
      setting.type = schema::record_of(setting.table);
      fields_.push_back({rule->name, &setting.type, schema::kOptional, rule->summary});
    }
    table_ = {.noun = "`rules`", .fields = fields_, .is_partial = is_partial};
  }

  const schema::Table& table() const { return table_; }

 private:
  struct OptionsTable {
    std::vector<schema::Field> fields;
    schema::Table table;
    schema::Type type;
  };

  std::deque<OptionsTable> settings_;
  std::vector<schema::Field> fields_;
  schema::Table table_;
};

}  // namespace

std::span<const Check* const> all_checks() {
  static const std::vector<const Check*> checks = [] {
    std::vector<const Check*> all;
    for (const auto group :
         {timing_checks(), line_checks(), camera_checks(), framing_checks(), staging_checks(),
          editing_checks(), story_checks(), vocabulary_checks(), budget_checks(), pipeline_checks(),
          text_box_checks(), translation_checks(), voice_checks()}) {
      for (const Check& check : group) all.push_back(&check);
    }
    return all;
  }();
  return checks;
}

std::span<const Rule* const> all_rules() {
  static const std::vector<const Rule*> sorted = [] {
    std::vector<const Rule*> all(rules::reading_rules().begin(), rules::reading_rules().end());
    for (const Check* check : all_checks()) all.push_back(&check->rule);
    std::ranges::sort(all, {}, &Rule::name);
    return all;
  }();
  return sorted;
}

const Rule* find_rule(std::string_view name, std::span<const Rule* const> house_rules) {
  for (const std::span<const Rule* const> rules : {all_rules(), house_rules}) {
    const auto found = std::ranges::find(rules, name, &Rule::name);
    if (found != rules.end()) return *found;
  }
  return nullptr;
}

std::span<const schema::Field> options_of(const Rule& rule) {
  for (const Check* check : all_checks()) {
    if (&check->rule == &rule) return check->options;
  }
  return {};
}

std::vector<std::string_view> rule_names(std::span<const Rule* const> house_rules) {
  std::vector<std::string_view> names;
  for (const Rule* rule : all_rules()) names.push_back(rule->name);
  for (const Rule* rule : house_rules) names.push_back(rule->name);
  return names;
}

const schema::Type& plain_rule_setting() {
  static const schema::Table table{"", "this rule's setting", {&read::kRuleLevel, 1}, 1};
  static const schema::Type type = schema::record_of(table);
  return type;
}

const read::ProjectFields& project_fields() {
  static const RuleTables tables;
  static const read::ProjectFields fields(tables.table());
  return fields;
}

std::shared_ptr<const read::ProjectFields> project_fields(std::span<const Rule* const> house_rules,
                                                          bool is_partial) {
  struct Owner {
    Owner(std::span<const Rule* const> rules, bool has_more)
        : tables(rules, has_more), fields(tables.table()) {}

    RuleTables tables;
    read::ProjectFields fields;
  };
  const auto owner = std::make_shared<const Owner>(house_rules, is_partial);
  return {owner, &owner->fields};
}

}  // namespace cine::validate
