#include "compiler/ir/asset_builder.hpp"

#include "compiler/bake/bake.hpp"
#include "compiler/read/dialogue/fields.hpp"
#include "tests/support/content.hpp"
#include "validate/rules/validate.hpp"

namespace cine::test {
namespace {

/// A choice whose one option leads to the node `target`, and an end named `bye`.
ir::Asset build_question(Reporter& report, std::string_view target) {
  ir::AssetBuilder builder(report, wire::AssetKind::Dialogue);
  ir::Asset& asset = builder.asset;
  asset.id = "talk";

  const wire::OptionId option = asset.options.add({});
  asset.options[option].text = builder.add_text("Goodbye.", {}, "ask.0");
  asset.options[option].once = builder.add_once("ask", "Goodbye.");
  const wire::NodeId ask = asset.nodes.add(
      {.id = asset.add_name("ask"), .exit = wire::Exit::Choice, .options = asset.options.ids()});
  builder.node_ids.declare(report, {"ask"}, ask.index);
  builder.link(ask, option, {target, {Span{3, 6}}});

  const wire::NodeId bye = asset.nodes.add({.id = asset.add_name("bye")});
  builder.node_ids.declare(report, {"bye"}, bye.index);
  builder.resolve_links();
  asset.entries.add({asset.add_name("start"), ask});
  return builder.finish();
}

}  // namespace

TEST_CASE("an asset that is built with no document bakes as its source does") {
  const SourceFile file{.path = "talk.txt", .text = "-> bye"};
  Diagnostics diagnostics;
  Reporter report(file, diagnostics);
  ir::Asset asset = build_question(report, "bye");
  Files files;
  REQUIRE(validate::validate(asset, validate::ProjectIndex(files, nullptr), {}, diagnostics));
  CHECK(diagnostics.empty());
  CHECK(bake::bake(std::array<const ir::Asset*, 1>{&asset}) ==
        bake_text("talk.ron", R"(Dialogue(speakers: [], start: "ask", nodes: [
          Choice(id: "ask", options: [(text: "Goodbye.", next: "bye", once: true)]), End(id: "bye")]))"));
}

TEST_CASE("the builder blames a link that leads nowhere, and marks its node faulty") {
  const SourceFile file{.path = "talk.txt", .text = "-> bey"};
  Diagnostics diagnostics;
  Reporter report(file, diagnostics);
  const ir::Asset asset = build_question(report, "bey");
  REQUIRE(diagnostics.size() == 1);
  CHECK(diagnostics[0].rule->name == "unknown-target");
  CHECK(file.spelling(diagnostics[0].span) == "bey");
  CHECK(diagnostics[0].help == "did you mean `bye`?");
  CHECK(asset.nodes.rows()[0].faulty);
}

TEST_CASE("a reader that misspells a field fails at once") {
  ParsedText text("action.ron", "Pause(secs: 2)");
  Reporter report(text.file, text.diagnostics);
  Arena strings;
  const schema::Record pause =
      schema::Decoder(report, strings).variant(text.root(), read::dialogue::kAction);
  CHECK(pause["secs"].number() == 2);
  CHECK(pause["clip"].is_absent());  // Another action has it.
  CHECK_THROWS_AS(pause["sces"], std::logic_error);
}

}  // namespace cine::test
