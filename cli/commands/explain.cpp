#include "cli/commands/arguments.hpp"
#include "cli/report/report.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/strings.hpp"
#include "validate/rules/registry.hpp"

namespace cine::cli {
namespace {

constexpr std::size_t kPageWidth = 80;

std::string wrapped(std::string_view text) {
  std::string page;
  std::size_t column = 0;
  while (!text.empty()) {
    const std::string_view word = take_until(text, ' ');
    if (column > 0) page += column + 1 + word.size() > kPageWidth ? '\n' : ' ';
    column = (column > 0 && page.back() == ' ' ? column + 1 : 0) + word.size();
    page += word;
  }
  return page;
}

std::string indented(std::string_view lines) {
  std::string page = "    ";
  for (const char character : lines)
    page += character == '\n' ? "\n    " : std::string(1, character);
  return page;
}

void list_rules(std::span<const Rule* const> rules, Output& out) {
  for (const Rule* rule : rules) {
    out.write(fmt::format("{} {:8} {}\n", out.paint(Style::Bold, fmt::format("{:22}", rule->name)),
                          severity_name(rule->severity), printable(rule->summary)));
  }
}

}  // namespace

Status run_explain(const Context& context, std::string_view name) {
  Output& out = context.console.out;
  driver::Projects projects(context.files, context.request);
  const std::span<const Rule* const> house = projects.of_folder(".").index->house_rules();
  if (name.empty()) {
    list_rules(validate::all_rules(), out);
    if (!house.empty()) out.write("\nThe project's own:\n\n");
    list_rules(house, out);
    out.write("\nRun `cine explain RULE` for more.\n");
    return Status::Success;
  }
  const Rule* rule = &require_rule(name, house);
  out.write(fmt::format("{} ({})\n\n{}.\n", out.paint(Style::Bold, rule->name),
                        severity_name(rule->severity), wrapped(printable(rule->summary))));
  if (!rule->explanation.empty())
    out.write(fmt::format("\n{}\n", wrapped(printable(rule->explanation))));
  if (!rule->example.empty())
    out.write(fmt::format("\nFor example:\n\n{}\n", indented(rule->example)));
  const std::span<const schema::Field> options = validate::options_of(*rule);
  if (!options.empty()) out.write("\nOptions, under `rules` in cine.yaml:\n\n");
  for (const schema::Field& option : options) {
    out.write(fmt::format("    {}: {}  # {}\n", option.name, decimal(option.fallback.value_or(0)),
                          option.about));
  }
  return Status::Success;
}

}  // namespace cine::cli
