#include "tests/yarn/scripts.hpp"

#include "validate/driver/bake.hpp"

namespace cine::test {
namespace {

std::string choice_row(const Player& player) {
  std::string row = "->";
  for (const cine_option& option : player.options())
    row += fmt::format(fmt::runtime(option.offered ? "{} {}" : "{} ({})"),
                       row.size() > 2 ? " |" : "", option.text);
  return row;
}

std::optional<std::string> row_of(const Player& player, const cine_event& event) {
  if (event.kind == CINE_EVENT_CHOICE || event.kind == CINE_EVENT_EMPTY_CHOICE)
    return choice_row(player);
  if (event.kind == CINE_EVENT_COMMAND) return fmt::format("<<{}>>", event.as.command.text);
  if (event.kind != CINE_EVENT_LINE) return {};
  const char* speaker = event.as.line.name;
  return speaker != nullptr ? fmt::format("{}: {}", speaker, event.as.line.text)
                            : event.as.line.text;
}

}  // namespace

std::string yarn_node(std::string_view title, std::string_view body, std::string_view headers) {
  return fmt::format("title: {}\n{}{}---\n{}\n===\n", title, headers, headers.empty() ? "" : "\n",
                     body);
}

Findings check_body(const std::string& body) {
  return check_text("story.yarn", yarn_node("Start", body));
}

BakedPack bake_yarn(const std::string& path, std::optional<ir::Saliency> saliency) {
  Files files;
  const driver::Compilation compilation(files, {.scripts = cli::lua_engine(),
                                                .paths = {path},
                                                .saliency = saliency,
                                                .workers = {.jobs = 1},
                                                .proves_game = false});
  const driver::Unit& unit = compilation.units().front();
  if (!unit.can_play) throw std::runtime_error(listing_of(check({path})));
  return driver::bake_unit(unit);
}

YarnGame::YarnGame(BakedPack baked)
    : pack(std::move(baked)), store(cine_store_size(pack.handle())) {
  REQUIRE(cine_store_add(store.get(), pack.handle()) == CINE_OK);
}

Player YarnGame::new_player() {
  Player player(pack.assets().front());
  REQUIRE(player.use_store(store) == CINE_OK);
  return player;
}

Names YarnGame::play(const char* entry, std::vector<std::uint32_t> choices) {
  choices_.assign(choices.rbegin(), choices.rend());
  Player player = new_player();
  REQUIRE(player.start(entry) == CINE_OK);
  return run(std::move(player));
}

Names YarnGame::resume(const std::vector<unsigned char>& snapshot) {
  Player player = new_player();
  REQUIRE(player.restore(snapshot) == CINE_OK);
  return run(std::move(player));
}

void YarnGame::answer(Player& player, const cine_event& event) {
  if (event.kind == CINE_EVENT_FUNCTION) REQUIRE(player.give(player.arguments().at(0)) == CINE_OK);
  if (event.kind == CINE_EVENT_LINE_COMPLETE) player.press();
  if (event.kind != CINE_EVENT_CHOICE) return;
  const std::vector<cine_option> options = player.options();
  if (choices_.empty())
    choices_.push_back(static_cast<std::uint32_t>(
        std::ranges::find(options, true, &cine_option::offered) - options.begin()));
  REQUIRE(player.choose(choices_.back()) == CINE_OK);
  choices_.pop_back();
}

Names YarnGame::run(Player player) {
  Names rows;
  took = kNoTime;
  for (int frame = 0; frame < 1'000'000; ++frame) {
    while (const std::optional<cine_event> event = player.next()) {
      if (event->kind == CINE_EVENT_END) {
        if (event->as.end.reason != CINE_END_FINISHED) rows.emplace_back("stuck");
        took = event->time;
        return rows;
      }
      const std::optional<std::string> row = row_of(player, *event);
      if (row) rows.push_back(*row);
      if (row && (restores_each_row || rows.size() == most_rows)) {
        last_snapshot = player.save();
        if (rows.size() == most_rows) return rows;
        player = new_player();
        REQUIRE(player.restore(last_snapshot) == CINE_OK);
      }
      answer(player, *event);
    }
    player.advance(kSecond);
  }
  throw std::runtime_error("the play does not go on");
}

Names play_body(const std::string& body, std::vector<std::uint32_t> choices,
                const std::string& more_nodes) {
  return YarnGame(open_text("story.yarn", yarn_node("Start", body) + more_nodes))
      .play(nullptr, std::move(choices));
}

}  // namespace cine::test
