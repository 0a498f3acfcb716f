#include "cli/commands/commands.hpp"
#include "cli/report/report.hpp"
#include "compiler/source/spelling.hpp"
#include "validate/registry.hpp"

namespace cine::cli {
namespace {

constexpr std::size_t kPageWidth = 80;

std::string wrapped(std::string_view text) {
  std::string page;
  std::size_t column = 0;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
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

void list_rules(Output& out) {
  for (const Rule* rule : validate::all_rules()) {
    out.write(fmt::format("{} {:8} {}\n", out.paint(Style::Bold, fmt::format("{:22}", rule->name)),
                          severity_name(rule->severity), rule->summary));
  }
  out.write("\nRun `cine explain RULE` for more.\n");
}

}  // namespace

Status run_explain(Console& console, std::string_view name) {
  Output& out = console.out;
  if (name.empty()) {
    list_rules(out);
    return Status::Success;
  }
  const Rule* rule = validate::find_rule(name);
  if (rule == nullptr) {
    const std::optional<Guess> meant = guess(name, validate::rule_names());
    throw Failure(Status::WrongCall,
                  fmt::format("there is no rule named {}; {}", quoted(name),
                              meant ? fmt::format("did you mean {}?", quoted(meant->name))
                                    : "`cine explain` lists them"));
  }
  out.write(fmt::format("{} ({})\n\n{}.\n\n{}\n\nFor example:\n\n{}\n",
                        out.paint(Style::Bold, rule->name), severity_name(rule->severity),
                        wrapped(rule->summary), wrapped(rule->explanation),
                        indented(rule->example)));
  const std::span<const read::Field> options = validate::options_of(*rule);
  if (!options.empty()) out.write("\nOptions, under `rules` in cine.yaml:\n\n");
  for (const read::Field& option : options) {
    out.write(fmt::format("    {}: {}  # {}\n", option.name, decimal(option.fallback.value_or(0)),
                          option.about));
  }
  return Status::Success;
}

}  // namespace cine::cli
