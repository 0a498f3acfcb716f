#pragma once

#include <fmt/core.h>

#include "compiler/syntax/parse.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

// Small sources for tests to vary, and ways to look at what cine makes of them.

namespace cine::test {

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// `text` with the first `from` changed to `to`.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  const std::size_t at = text.find(from);
  if (at == std::string::npos) throw std::logic_error("the text has no " + std::string(from));
  return text.replace(at, from.size(), to);
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t index = 0; index < times; ++index) all += text;
  return all;
}

inline std::string flow_items(const Names& items) {
  std::string text;
  for (const std::string& item : items) text += "  - {" + item + "}\n";
  return text;
}

/// A YAML cue sheet of 10 s, with the members `ada` and `bo` and the mark `well`, 5 m away. Each
/// of `cues` is the inside of a `{…}`. Walks are given up after 8 s.
inline std::string sheet_with(const Names& cues) {
  return "end: 10\nreach: 1\nstop: 0\nhead: 1.5\nfov: 50\npace: 1\nlimit: 8\n"
         "cast: {ada: {kind: smith, name: Ada}, bo: {kind: smith, name: Bo}}\n"
         "marks: {well: [3, 4]}\ncues:\n" +
         flow_items(cues) + flow_items({"at: 0, do: face, who: ada, to: bo"});
}

/// A YAML scene of 5 s with the actor `ada` and one track.
inline std::string scene_with(const std::string& track, const Names& keys) {
  return "id: yard\nduration: 100\nactors: [{id: ada, initial_position: [0, 0, 0]}]\n"
         "tracks:\n- " +
         track + "\n  keyframes:\n" + flow_items(keys);
}

/// A RON dialogue, typed at 10 characters a second, that starts at node 0 and has an `End` 99.
/// Node `n` of the list is on line `n + 2`.
inline std::string dialogue_with(const Names& nodes, const std::string& fields = "speakers: []") {
  std::string text = "Dialogue(" + fields + ", speed: 10, start: 0, nodes: [\n";
  for (const std::string& node : nodes) text += node + ",\n";
  return text + "End(id: 99)])\n";
}

/// One line of Lua that leaves a chain of weak keys, each reachable only through the one before.
/// The keys are linked out of the order of their addresses, so the collector needs about one pass
/// over the table for each. `length` must be a power of two.
inline std::string weak_chain(int length) {
  return fmt::format(
      "local meta, keys, at = {{}}, {{}}, 0 local chain = setmetatable({{}}, meta) "
      "for index = 1, {0} do keys[index] = {{}} end local first = keys[1] "
      "for _ = 2, {0} do local to = (at * 1103515245 + 12345) % {0} "
      "chain[keys[at + 1]] = keys[to + 1] at = to end keys, meta.__mode = nil, 'k' ",
      length);
}

/// Each finding as its rule and the text that it points at.
inline Names marks_of(const Findings& findings) {
  Names marks;
  for (const Finding& finding : findings) marks.push_back(finding.rule + " " + finding.marked);
  return marks;
}

inline std::string listing_of(const Findings& findings) {
  std::string text;
  for (const Finding& finding : findings) {
    text += fmt::format("{}:{}: {}: {} ({})\n", finding.file, finding.line, finding.rule,
                        finding.message, finding.help);
  }
  return text;
}

/// Ends the test unless there is exactly one finding.
inline Finding only_finding(const Findings& findings) {
  INFO(listing_of(findings));
  REQUIRE(findings.size() == 1);
  return findings.front();
}

/// A text and its tree. The name gives the syntax.
class ParsedText {
 public:
  ParsedText(const std::string& name, std::string text)
      : file(SourceFile::decode(name, std::move(text))) {
    Reporter report(file, diagnostics);
    document = syntax::parse(syntax::syntax_of(name).value_or(syntax::Syntax::Json), report);
  }
  ParsedText(const ParsedText&) = delete;
  ParsedText& operator=(const ParsedText&) = delete;
  ~ParsedText() = default;

  const syntax::Node& root() const {
    if (!document) throw std::runtime_error(diagnostics.front().message + " in " + file.text);
    return document->root;
  }

  /// The node at a path of keys and indexes.
  const syntax::Node& node(const Names& path) const {
    const syntax::Node* found = &root();
    for (const std::string& step : path) {
      const bool is_item = !found->items().empty() && std::stoul(step) < found->items().size();
      found = is_item ? &found->items()[std::stoul(step)] : found->find(step);
      if (found == nullptr) throw std::runtime_error("there is no " + step + " in " + file.text);
    }
    return *found;
  }

  std::string text(const Names& path) const { return std::string(node(path).text); }

  SourceFile file;
  Diagnostics diagnostics;
  std::optional<syntax::Document> document;
};

/// The bounds of a text that is not on the disk. Throws unless it can play.
inline ir::Bounds bounds_of_text(const std::string& name, const std::string& text) {
  const std::string path = "/cine-tests/no/such/folder/" + name;
  Files files;
  files.set_unsaved(path, text);
  const driver::Compilation compilation(
      files, {.scripts = cli::lua_engine(), .paths = {path}, .workers = {.jobs = 1}});
  const driver::Unit& unit = compilation.units().front();
  if (!unit.asset || !unit.can_play) throw std::runtime_error(listing_of(check_text(name, text)));
  return unit.asset->bounds;
}

}  // namespace cine::test
