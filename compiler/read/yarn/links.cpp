#include "compiler/read/yarn/links.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/suggestions.hpp"

namespace cine::read::yarn {

Links::Links(const Source& source, const Titles& titles, const Symbols& symbols)
    : source_(source),
      titles_(titles),
      symbols_(symbols),
      texts_(source),
      has_stop_(titles.all().size()) {
  for (std::uint32_t title = 0; title < titles.all().size(); ++title) {
    // A visit is counted when the node is left, so that is still to do after its last statement.
    for (const TitledNode& member : titles.all()[title].nodes)
      add_links(member.node->body, title, !counts_visits(title));
  }
  follow_detours();
}

bool Links::counts_visits(std::uint32_t title) const {
  const Title& written = titles_.all()[title];
  const auto is_tracked = [&](const TitledNode& member) { return titles_.is_tracked(member.name); };
  return titles_.is_tracked(written.name) || std::ranges::any_of(written.nodes, is_tracked);
}

void Links::add_links(const std::vector<Statement>& statements, std::uint32_t from, bool is_last) {
  using enum Statement::Kind;
  for (const Statement& statement : statements) {
    const bool ends_node =
        is_last && (statement.is_alternative() || &statement == &statements.back());
    add_links(statement.body, from, ends_node);
    if (statement.kind == Stop) has_stop_[from] = true;
    if (statement.kind != Jump && statement.kind != Detour) continue;
    by_statement_[&statement] = static_cast<std::uint32_t>(links_.size());
    find_targets(
        links_.emplace_back(Link{.statement = &statement, .from = from, .is_last = ends_node}));
  }
}

/// `GoEast` beside `GoWest` is more likely a node that is yet to be written than a misspelling, so
/// a title with other letters in it is only suggested.
void Links::report_unknown_title(std::string_view title, Span written) const {
  Reporter::Builder fault =
      source_.at(rules::kUnknownTarget, written, "no node has the title {}", quoted(title));
  if (!fault.suggest(title, titles_.names(), "nodes").guessed()) return;
  std::string typed = lower_case(title);
  std::string meant = lower_case(guess(title, titles_.names())->name);
  std::ranges::sort(typed);
  std::ranges::sort(meant);
  if (!std::ranges::includes(typed, meant) && !std::ranges::includes(meant, typed))
    fault.without_fix();
}

void Links::find_targets(Link& link) {
  constexpr std::size_t kMostComputedTargets = 1'000'000;
  const Statement& statement = *link.statement;
  const std::optional<std::string> name = statement.values.empty()
                                              ? std::string(source_[statement.name])
                                              : constant_text_of(statement.values[0]);
  const Span written = link.destination();
  link.is_computed = !name;
  if (name) {
    const std::optional<std::uint32_t> title = titles_.find(*name);
    if (!title) return report_unknown_title(*name, written);
    link.targets.push_back(*title);
    return;
  }
  if (computed_targets_ > kMostComputedTargets) return;
  link.targets = Destination(statement.values[0]).possible_titles(titles_, symbols_, texts_);
  computed_targets_ += link.targets.size();
  if (link.targets.empty()) {
    source_.at(rules::kUnknownTarget, written, "this can never be the title of a node");
  } else if (computed_targets_ > kMostComputedTargets) {
    source_
        .at(rules::kLimit, written,
            "the computed jumps have more than {} possible destinations in all",
            kMostComputedTargets)
        .help("give their titles a common beginning, as in `{{\"Room_\" + $room}}`");
  }
}

void Links::follow_detours() {
  const auto count = static_cast<std::uint32_t>(titles_.all().size());
  Graph detours;
  std::vector<bool> has_jump(count);
  std::vector<std::uint32_t> called_by_tracked;
  is_detoured_to_.resize(count);
  auto link = links_.begin();
  for (std::uint32_t title = 0; title < count; ++title) {
    const bool is_tracked = counts_visits(title);
    for (; link != links_.end() && link->from == title; ++link) {
      if (!link->is_detour()) {
        has_jump[title] = true;
        continue;
      }
      for (const std::uint32_t target : link->targets) {
        detours.add_edge({target});
        is_detoured_to_[target] = true;
        if (is_tracked) called_by_tracked.push_back(target);
      }
    }
    detours.close_vertex();
  }
  components_ = Components(detours);
  is_within_tracked_ = detours.reached_from(std::move(called_by_tracked));
  std::vector<std::uint32_t> unwinding;
  for (std::uint32_t title = 0; title < count; ++title) {
    if ((has_jump[title] && is_detoured_to_[title]) ||
        (has_stop_[title] && is_within_tracked_[title]))
      unwinding.push_back(title);
  }
  may_unwind_ = detours.reversed().reached_from(std::move(unwinding));
}

bool Links::is_recursive(const Link& link) const {
  const auto is_in_own_component = [&](std::uint32_t target) {
    return component_of(target) == component_of(link.from);
  };
  return link.is_detour() && !link.is_last &&
         std::ranges::any_of(link.targets, is_in_own_component);
}

}  // namespace cine::read::yarn
