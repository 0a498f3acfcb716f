#include "tests/runtime/story/story_fixture.hpp"

#include <algorithm>
#include <stdexcept>

#include "cli/lua/house_rules/engine.hpp"
#include "cli/report/report.hpp"
#include "compiler/bake/bake.hpp"
#include "compiler/base/json_writer.hpp"
#include "validate/driver/compilation.hpp"

namespace cine::test {
namespace {

void throw_unless_ok(cine_status status) {
  if (status != CINE_OK) throw std::runtime_error(cine_status_text(status));
}

std::string describe_question(const cine_player* player) {
  auto event = sized<cine_event>();
  if (cine_player_function(player, &event) != CINE_OK) return "";
  std::string words = fmt::format(" asks {}", event.as.function.name);
  auto argument = sized<cine_value>();
  for (uint32_t index = 0; cine_player_argument(player, index, &argument) == CINE_OK; ++index)
    words += " " + spelled(argument);
  return words;
}

/// Throws if a span or an insert is outside the text.
std::string describe_text(const cine_player* player, cine_text_id id) {
  auto info = sized<cine_text_info>();
  if (cine_player_text(player, id, &info) != CINE_OK) return "";
  const std::string_view text = info.text != nullptr ? info.text : "";
  const auto bytes = [&](uint32_t start, uint32_t size) {
    if (std::size_t{start} + size > text.size()) throw std::runtime_error("it leaves its text");
    return fmt::format("{}+{}", start, size);
  };
  std::string words = fmt::format(" text {} '{}' tags {}", id, text, info.tags.count);
  auto span = sized<cine_span>();
  for (uint32_t index = 0; cine_player_span(player, id, index, &span) == CINE_OK; ++index)
    words += " span " + bytes(span.start_byte, span.size_bytes);
  auto insert = sized<cine_insert>();
  for (uint32_t index = 0; cine_player_insert(player, id, index, &insert) == CINE_OK; ++index)
    words += " insert " + bytes(insert.start_byte, insert.size_bytes);
  return words;
}

}  // namespace

std::string baked_story(std::string_view project, const StorySources& sources) {
  const std::string folder = "/cine-tests/story/";
  driver::Request request{
      .scripts = cli::lua_engine(), .project = folder + "cine.yaml", .workers = {.jobs = 1}};
  Files files;
  files.set_unsaved(request.project, fmt::format("{}markup: true\n{}\n", kFixtureProject, project));
  std::string listing;
  for (const auto& [id, text] : sources) {
    request.paths.push_back(fmt::format("{}{}.yaml", folder, id));
    files.set_unsaved(request.paths.back(), text);
    listing += fmt::format("# {}\n{}", id, text);
  }
  const driver::Compilation compilation(files, request);
  std::vector<const ir::Asset*> assets;
  for (const driver::Unit& unit : compilation.units()) {
    if (unit.asset && unit.can_play) assets.push_back(&*unit.asset);
  }
  if (assets.size() == sources.size()) return bake::bake(assets);
  cli::Output faults;
  cli::write_short(compilation.diagnostics(), faults);
  throw std::runtime_error(fmt::format("this cannot play:\n{}\n{}", listing, faults.text()));
}

std::string yaml_text(std::string_view text) {
  return JsonWriter(JsonWriter::Layout::OneLine).text(text).take();
}

std::string saying(std::string_view text) {
  return dialogue_source("\n- Line: {id: first, next: last, text: " + yaml_text(text) +
                         "}\n- End: {id: last}");
}

std::string acting(std::string_view actions, std::string_view text) {
  std::string nodes = fmt::format("\n- Do: {{id: first, actions: [{}], next: {}}}", actions,
                                  text.empty() ? "last" : "then");
  if (!text.empty()) nodes += "\n- Line: {id: then, next: last, text: " + yaml_text(text) + "}";
  return dialogue_source(nodes + "\n- End: {id: last}");
}

cine_value bool_value(bool value) {
  return {.size = sizeof(cine_value), .kind = CINE_VALUE_BOOL, .number = value ? 1.0 : 0.0};
}

cine_value number_value(double value) {
  return {.size = sizeof(cine_value), .kind = CINE_VALUE_NUMBER, .number = value};
}

cine_value text_value(const char* value) {
  return {.size = sizeof(cine_value), .kind = CINE_VALUE_TEXT, .text = value};
}

std::string describe_story(const cine_player* player) {
  std::string words = describe(cine_player_current_asset(player)).id + describe_question(player);
  words += describe_text(player, CINE_TEXT_SPEAKER);
  words += describe_text(player, CINE_TEXT_MAIN);
  auto option = sized<cine_option>();
  for (uint32_t index = 0; cine_player_option(player, index, &option) == CINE_OK; ++index) {
    words += option.offered ? " open" : " closed";
    words += describe_text(player, static_cast<cine_text_id>(index));
  }
  return words;
}

StoreFixture::StoreFixture(const std::vector<std::string>& packs) {
  std::size_t size = 0;
  for (const std::string& bytes : packs)
    size += cine_store_size(Pack(bytes.data(), bytes.size()).get());
  memory_.resize(size);
  throw_unless_ok(cine_store_create(memory_.data(), size, &store_));
  // A forged pack may not fit, and must play all the same.
  for (const std::string& bytes : packs)
    cine_store_add(store_, Pack(bytes.data(), bytes.size()).get());
}

std::string StoreFixture::value(const char* name) const {
  auto held = sized<cine_value>();
  return cine_store_get(store_, name, &held) == CINE_OK ? spelled(held) : "none";
}

cine_status StoreFixture::set(const char* name, const cine_value& value) const {
  return cine_store_set(store_, name, &value);
}

Snapshot StoreFixture::save() const {
  std::size_t size = 0;
  cine_store_save(store_, nullptr, 0, &size);
  Snapshot snapshot(size);
  throw_unless_ok(cine_store_save(store_, snapshot.data(), size, &size));
  return snapshot;
}

Log StoreFixture::restore(const Snapshot& snapshot) const {
  std::vector<const char*> names(snapshot.size());
  auto count = static_cast<uint32_t>(names.size());
  throw_unless_ok(
      cine_store_restore(store_, snapshot.data(), snapshot.size(), names.data(), count, &count));
  Log dropped(names.begin(), names.begin() + count);
  std::ranges::sort(dropped);
  return dropped;
}

StoryFixture::StoryFixture(const std::string& bytes) : PlayerFixture(bytes), store({bytes}) {
  cine_player_use_store(get(), store.get());
}

cine_restored StoryFixture::load(StoryFixture& other) {
  const cine_world world = game.world();
  *operator->() = Player(asset(), &world);
  store.restore(other.store.save());
  throw_unless_ok(cine_player_use_store(get(), store.get()));
  const Snapshot snapshot = other->save();
  auto restored = sized<cine_restored>();
  throw_unless_ok(cine_player_restore(get(), snapshot.data(), snapshot.size(), &restored));
  restored.node = nullptr;  // It points into the snapshot.
  return restored;
}

Log StoryFixture::lines(const char* entry) {
  Player& player = *operator->();
  player.reset();
  throw_unless_ok(player.start(entry));
  Log said;
  while (player.state() != CINE_STATE_DONE) {
    player.skip();
    if (!take_one()) {
      for (uint32_t index = 0; player.choose(index) == CINE_ERROR_NOT_FOUND;) ++index;
    } else if (events.back().kind == CINE_EVENT_LINE) {
      said.emplace_back(events.back().as.line.text);
    }
  }
  return said;
}

}  // namespace cine::test
