#include "compiler/read/yarn/reader.hpp"

#include "compiler/base/unicode.hpp"
#include "compiler/read/suppressions.hpp"
#include "compiler/read/yarn/inference.hpp"
#include "compiler/read/yarn/line_ids.hpp"
#include "compiler/read/yarn/lowering.hpp"
#include "compiler/read/yarn/whole_numbers.hpp"
#include "compiler/syntax/yarn/parser.hpp"

namespace cine::read::yarn {
namespace {

/// The end of the last statement that begins on a line, with its body; or else the line's own end.
std::uint32_t reach_within(const std::vector<Statement>& statements, Span line) {
  const auto after = std::ranges::upper_bound(
      statements, line.end, {}, [](const Statement& each) { return each.span.begin; });
  if (after == statements.begin()) return line.end;
  const Statement& last = *std::prev(after);
  const bool has_own_body = last.is_alternative() || last.kind == Statement::Kind::Branch;
  return last.span.begin >= line.begin && has_own_body ? std::max(last.end, line.end)
                                                       : reach_within(last.body, line);
}

/// An allowance on a header covers the whole node.
std::uint32_t reach_of(const syntax::yarn::Script& script, Span line) {
  const syntax::yarn::Node* node = script.last_node_up_to(line.end);
  if (node == nullptr) return line.end;
  const bool is_header = node->body.empty() || line.end < node->body.front().span.begin;
  return is_header ? std::max(node->span.end, line.end) : reach_within(node->body, line);
}

/// Nearly every statement becomes one node. Counting them takes less time than growing the tables.
void reserve_rows(const Source& source, ir::Asset& asset) {
  std::size_t nodes = source.script.nodes.size();
  std::size_t options = 0;
  std::size_t texts = 0;
  source.for_each_statement([&](const Statement& each) {
    ++(each.is_alternative() ? options : nodes);
    if (each.is_shown()) ++texts;
  });
  // A node that does not end in a jump gets one more, for its end.
  asset.nodes.reserve(nodes + source.script.nodes.size());
  asset.options.reserve(options);
  asset.texts.reserve(texts);
}

/// Gives each title its first node, and an entry.
void add_entries(const Source& source, const Titles& titles, ir::Asset& asset) {
  for (const Title& title : titles.all()) {
    const wire::Name name = asset.add_name(title.name);
    asset.entries.add({name, asset.nodes.add({.id = name,
                                              .exit = wire::Exit::Next,
                                              .place = source.place(title.span()),
                                              .is_generated = true})});
  }
  if (!titles.all().empty()) asset.head = titles.all().front().span();
}

void record_links(const Source& source, const Links& links, ir::Asset& asset) {
  for (const Link& link : links.all()) {
    const bool is_known = !link.is_computed && !link.targets.empty();
    asset.yarn_links.push_back({link.from, is_known ? link.targets[0] : wire::kNone,
                                link.is_detour(), source[link.destination()]});
  }
}

bool has_errors_since(const Source& source, std::size_t count) {
  return any_blocks_bake(std::span(source.diagnostics).subspan(count));
}

/// Returns false, having written no nodes, if there are errors that leave the meaning open.
bool add_nodes(const Source& source, const Titles& titles, ir::AssetBuilder& builder) {
  if (source.script.has_errors) return false;
  check_line_ids(source);
  const std::size_t earlier = source.diagnostics.size();
  const Types types(source);
  if (has_errors_since(source, earlier)) return false;
  Symbols symbols(source);
  infer_types(source, types, symbols);
  const bool has_types = !has_errors_since(source, earlier);
  const Links links(source, titles, symbols);
  record_links(source, links, builder.asset);
  if (!has_types) return false;
  symbols.warn_of_undeclared();
  source.for_each_statement([&](const Statement& each) {
    if (each.is_shown()) symbols.warn_of_missing_braces(each);
  });
  find_whole_numbers(source, types, symbols);
  SourceText text(source.report.file());
  Expressions expressions(builder, text, source, types, symbols, titles);
  lower(expressions, links);
  return true;
}

}  // namespace

ir::Asset read_scripts(const SourceFile& file, std::string_view id, const Environment& environment,
                       Diagnostics& diagnostics) {
  Reporter report(file, diagnostics);
  const syntax::yarn::Script script = syntax::yarn::parse(report);
  const Source source{report, diagnostics, script, environment};
  ir::AssetBuilder builder(report, wire::AssetKind::Dialogue);
  ir::Asset& asset = builder.asset;
  asset.id = builder.keep(name_from_bytes(id));
  asset.is_yarn = asset.has_markup = true;
  asset.has_engine_tags = environment.has_rich_text;
  asset.language = builder.keep(environment.language);

  const std::size_t earlier = diagnostics.size();
  const Titles titles(source);
  reserve_rows(source, asset);
  add_entries(source, titles, asset);
  if (has_errors_since(source, earlier) || !add_nodes(source, titles, builder)) {
    for (ir::Node& node : asset.nodes.rows()) node.faulty = true;
    asset.reports_unused_suppressions = false;
  }
  add_comment_suppressions(
      file, script.comments, [&](Span line) { return reach_of(script, line); }, asset.suppressions);
  return builder.finish();
}

}  // namespace cine::read::yarn
