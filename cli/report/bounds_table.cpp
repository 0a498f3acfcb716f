#include "cli/report/bounds_table.hpp"

#include <fmt/core.h>
#include <set>
#include <vector>

#include "cli/report/bounds_json.hpp"
#include "cli/report/expression_text.hpp"
#include "cli/report/table.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"

namespace cine::cli {
namespace {

using wire::Section;

constexpr std::size_t kTextColumns = 2;
constexpr int kBarCells = 12;

std::string format_seconds(double seconds) {
  return fmt::format("{:.3f} s", seconds);
}

std::string budget_bar(const BoundsRow& row, const Output& out) {
  if (!row.budget) return "";
  const Time longest = row.asset.header().longest;
  const bool is_over = row.is_over_budget();
  const double share =
      longest < 0 || is_over ? 1 : to_seconds(longest) / std::max(*row.budget, 1e-9);
  std::string bar;
  for (int cell = 0; cell < kBarCells; ++cell)
    bar += cell < std::lround(share * kBarCells) ? "█" : "░";
  return fmt::format("{} {} {} s", out.paint(is_over ? Style::Error : Style::Good, bar),
                     is_over ? "over" : "of", decimal(*row.budget));
}

void add_entry_rows(const wire::AssetView& asset, std::vector<TableRow>& rows) {
  for (const cine_entry_info& entry : entry_bounds(asset)) {
    rows.push_back(
        {printable(fmt::format("{}#{}", asset.id(), entry.name)), "entry", "", "",
         format_seconds(to_seconds(entry.shortest)),
         entry.longest == CINE_NEVER ? "loops" : format_seconds(to_seconds(entry.longest)), ""});
  }
}

void write_caveats(const wire::AssetView& asset, Output& out) {
  const wire::Asset header = asset.header();
  const std::string id = printable(asset.name(header.id));
  if (header.longest < 0) {
    constexpr std::size_t kNamed = 12;
    const std::vector<std::string_view> nodes = loop_of(asset);
    out.write(fmt::format(
        "\n{} can loop through {}{}.\nA play that shows no node twice takes at most {}.\n", id,
        printable(quoted_list(std::span(nodes).first(std::min(nodes.size(), kNamed)), "and")),
        nodes.size() > kNamed ? ", and more" : "",
        format_seconds(to_seconds(header.longest_once))));
  }
  if (!header.exact)
    out.write(fmt::format("\nThe bounds of {} hold, but a play may not reach them.\n", id));
}

std::string describe_step(const wire::AssetView& asset, const wire::RouteStep& step) {
  if (step.wait) {
    const WaitDescription description = describe_wait(asset, step.wait);
    return fmt::format("{} holds for {}", description.cue, quoted(description.on));
  }
  const wire::Node node = asset[step.node];
  const auto said = [&](wire::TextId text) { return shortened(text_with_values(asset, text)); };
  std::string description = fmt::format("node {}", wire::written_node_name(asset.name(node.id)));
  if (node.delivery) description += fmt::format(": \"{}\"", said(node.text));
  if (node.exit == wire::Exit::Choice && step.option < node.options.count) {
    description += fmt::format(": choose {}, \"{}\"", step.option,
                               said(asset[node.options[step.option]].text));
  }
  return description;
}

void write_route(const wire::AssetView& asset, Output& out) {
  if (asset.all<Section::Route>().count == 0) return;
  out.write("\nThe longest play:\n");
  if (asset.header().kind != wire::AssetKind::Dialogue) {
    out.write(fmt::format("{:>12}  on the cue clock\n",
                          format_seconds(to_seconds(asset[wire::NodeId{0}].end))));
  }
  for (const wire::RouteStep& step : route_of(asset)) {
    const std::string time = step.takes > 0 ? format_seconds(to_seconds(step.takes)) : "";
    out.write(fmt::format("{:>12}  {}\n", time, printable(describe_step(asset, step))));
  }
}

}  // namespace

bool BoundsRow::is_over_budget() const {
  const Time longest = asset.header().longest;
  return budget && (longest < 0 || longest > cine_from_seconds(*budget));
}

TextCounts count_words(const wire::AssetView& asset) {
  std::set<wire::TextId> names;
  for (const auto row : asset.all<Section::SpeakerNames>()) names.insert(asset[row].text);
  for (const auto row : asset.all<Section::LineSpeakers>()) names.insert(asset[row].text);
  TextCounts total;
  for (const wire::TextId id : asset.all<Section::Texts>()) {
    if (names.contains(id)) continue;
    ++total.lines;
    const wire::Text text = asset[id];
    bool in_word = false;
    for (std::uint32_t at = 0; at < text.size; ++at) {
      const wire::Cluster cluster = asset.pack().cluster(text, at);
      if (cluster == wire::Cluster::Visible && !in_word) ++total.words;
      if (cluster != wire::Cluster::Continues) in_word = cluster == wire::Cluster::Visible;
    }
  }
  return total;
}

void write_bounds_table(std::span<const BoundsRow> assets, Output& out) {
  const bool has_budgets =
      std::ranges::any_of(assets, [](const BoundsRow& row) { return row.budget.has_value(); });
  std::vector<TableRow> rows{
      {"asset", "kind", "lines", "words", "shortest", "longest", has_budgets ? "budget" : ""}};
  TextCounts total;
  double shortest = 0;
  double longest = 0;
  bool loops = false;
  for (const BoundsRow& row : assets) {
    const wire::Asset header = row.asset.header();
    const TextCounts own = count_words(row.asset);
    rows.push_back({printable(row.asset.name(header.id)), std::string(wire::word_for(header.kind)),
                    std::to_string(own.lines), std::to_string(own.words),
                    format_seconds(to_seconds(header.shortest)),
                    header.longest < 0 ? "loops" : format_seconds(to_seconds(header.longest)),
                    budget_bar(row, out)});
    add_entry_rows(row.asset, rows);
    total = {total.lines + own.lines, total.words + own.words};
    shortest += to_seconds(header.shortest);
    longest += to_seconds(header.longest < 0 ? header.longest_once : header.longest);
    loops = loops || header.longest < 0;
  }
  if (assets.size() > 1) {
    rows.push_back({counted(assets.size(), "asset"), "", std::to_string(total.lines),
                    std::to_string(total.words), format_seconds(shortest), format_seconds(longest),
                    loops ? "with each loop once" : ""});
  }
  write_table(rows, kTextColumns, assets.size() > 1, out);
  for (const BoundsRow& row : assets) write_caveats(row.asset, out);
  if (assets.size() == 1) write_route(assets.front().asset, out);
}

}  // namespace cine::cli
