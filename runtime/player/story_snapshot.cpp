#include "runtime/player/story_snapshot.hpp"

#include "runtime/format/field_check.hpp"
#include "runtime/format/frozen.hpp"
#include "runtime/player/options.hpp"
#include "runtime/player/shown_text.hpp"
#include "runtime/player/variables.hpp"

namespace cine::play {
namespace {

using namespace wire;

/// Begins the chunk. The lists that it counts follow in this order, and last come the values that
/// are in the current texts.
struct StoryHeader {
  std::uint64_t random = 0;
  bool has_music = false;
  std::uint32_t variables = 0;
  Question question;  ///< It counts the answers and the arguments.
  std::uint32_t options = 0;
  bool has_command = false;
  bool has_texts = false;
  bool has_callee = false;  ///< The snapshot has a callee's chunk.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("random", random);
    visit("has_music", has_music);
    visit("variables", variables);
    visit("question", question);
    visit("options", options);
    visit("has_command", has_command);
    visit("has_texts", has_texts);
    visit("has_callee", has_callee);
  }
};

static_assert(is_frozen<StoryHeader, 31, 0x14CFAAA0>());

struct SavedVariable {
  explicit SavedVariable(ChunkReader& reader)
      : name(reader.read_text()),
        value(story::read_datum(reader)),
        before(story::read_datum(reader)),
        changed_in(static_cast<std::uint32_t>(reader.read_number())) {}

  const char* name;
  story::Datum value;
  story::Datum before;
  std::uint32_t changed_in;
};

/// The name as the pack has it, if any asset that this one plays sets that music; else null.
const char* find_callee_music(const AssetView& asset, const char* wanted) {
  for (const auto id : asset.all<Section::Callees>()) {
    const AssetView callee(asset.pack().find_asset(asset.name_of(id)));
    for (const CueId cue : callee.all<Section::Cues>()) {
      const char* name =
          callee.is<Music>(cue) ? callee.name(callee.action<Music>(cue).name) : nullptr;
      if (name != nullptr && std::strcmp(name, wanted) == 0) return name;
    }
  }
  return nullptr;
}

/// Reads as far as the variables, and calls `use` with each that the asset still has.
template <class Use>
StoryHeader restore_front(Player& player, ChunkReader& chunk, const Use& use) {
  const auto header = chunk.read<StoryHeader>();
  player.random.state = header.random;
  if (header.has_music) player.callee_music = find_callee_music(player.asset, chunk.read_text());
  for (std::uint32_t index = 0; index < header.variables; ++index) {
    const SavedVariable saved(chunk);
    if (const VariableId id = player.asset.find_variable(saved.name))
      use(id, story::Declaration(player.asset, id), saved);
  }
  return header;
}

bool fits_workspace(const AssetView& asset, const StoryHeader& header) {
  const Workspace workspace = asset.workspace();
  const Question& question = header.question;
  return FieldCheck(asset).passes(question) && question.answers <= workspace.answers &&
         question.arguments <= workspace.arguments &&
         (!question.function || question.answers > 0) &&
         header.has_command == workspace.builds_commands;
}

/// Markup in a translation can give a pack room for more options than the saving one had.
void restore_open_options(Player& player, ChunkReader& chunk, std::uint32_t saved) {
  const std::uint32_t options = player.play.node.id ? player.node().options.count : 0;
  for (std::uint32_t index = 0; index < std::max(saved, options); ++index) {
    const bool is_open =
        index < saved ? chunk.read<OnceState>().used : passes_its_tests(player, index);
    if (index < player.open_options.size()) player.open_options[index] = is_open;
  }
}

}  // namespace

bool has_story_state(const AssetView& asset) {
  return asset.count(Section::Workspace) > 0 || asset.count(Section::Callees) > 0;
}

void write_story(const Player& player, SnapshotWriter& writer) {
  const Question& question = player.question;
  writer.write(StoryHeader{player.random.state, player.callee_music != nullptr,
                           static_cast<std::uint32_t>(player.variables.size()), question,
                           static_cast<std::uint32_t>(player.open_options.size()),
                           !player.command.empty(), player.built_texts > 0,
                           player.callee != nullptr});
  if (player.callee_music != nullptr) writer.write_text(player.callee_music);
  for (const VariableId id : player.asset.all<Section::Variables>()) {
    const VariableState& state = player.variables[id.index];
    writer.write_text(player.asset.name_of(id));
    story::write_datum(writer, state.value.get());
    story::write_datum(writer, state.before.get());
    writer.write_number(state.changed_in);
  }
  for (const story::Cell& cell : player.answers.first(question.answers))
    story::write_datum(writer, cell.get());
  for (const story::Cell& cell : player.arguments.first(question.arguments))
    story::write_datum(writer, cell.get());
  for (const bool is_open : player.open_options) writer.write(OnceState{is_open});
  if (!player.command.empty()) writer.write_text(player.command.data());
  for (const ShownSlot& slot : player.shown_slots.first(player.built_texts)) {
    for (const ShownInsert& insert : slot.inserts)
      writer.write_text(slot.text + insert.start, insert.size);
  }
}

bool story_is_valid(const AssetView& asset, ChunkReader chunk, bool is_unedited, bool has_callee) {
  if (chunk.at_end()) return !has_callee && !(is_unedited && asset.count(Section::Variables) > 0);
  const auto header = chunk.read<StoryHeader>();
  if (header.has_music) chunk.read_text();
  std::uint32_t variables = 0;
  for (; variables < header.variables && chunk.has_more(); ++variables)
    static_cast<void>(SavedVariable(chunk));
  for (int left = header.question.answers + header.question.arguments; left > 0; --left)
    story::read_datum(chunk);
  if (header.options > 0) chunk.take(header.options);
  while (chunk.has_more()) chunk.read_text();
  return chunk.is_complete() && variables == header.variables && header.has_callee == has_callee &&
         (!is_unedited || fits_workspace(asset, header));
}

void restore_story_exactly(Player& player, ChunkReader chunk, bool is_reworded) {
  reset_story_state(player);
  if (chunk.at_end()) return restore_open_options(player, chunk, 0);
  const StoryHeader header = restore_front(
      player, chunk,
      [&](VariableId id, const story::Declaration& declared, const SavedVariable& saved) {
        VariableState& state = player.variables[id.index];
        state.value.set(declared.accept(saved.value).value_or(declared.start));
        state.before.set(declared.accept(saved.before).value_or(declared.start));
        state.changed_in = saved.changed_in;
      });
  player.question = header.question;
  for (story::Cell& cell : player.answers.first(header.question.answers))
    cell.set(story::read_datum(chunk));
  for (story::Cell& cell : player.arguments.first(header.question.arguments))
    cell.set(story::read_datum(chunk));
  restore_open_options(player, chunk, header.options);
  if (header.has_command)
    story::TextBuffer(player.command.data(), kMaxCommandBytes).append(chunk.read_text());
  if (is_reworded) player.question = {};
  if (is_reworded || !header.has_texts || !player.play.node.id) return;
  build_texts(player, {&chunk, [](void* self, ExpressionId /*value*/, story::TextBuffer& out) {
                         out.append(static_cast<ChunkReader*>(self)->read_text());
                       }});
}

void restore_story_by_name(Player& player, ChunkReader chunk, std::uint32_t visit) {
  if (chunk.at_end()) return;
  restore_front(player, chunk,
                [&](VariableId id, const story::Declaration& declared, const SavedVariable& saved) {
                  const bool is_undone = visit != 0 && saved.changed_in == visit;
                  const std::optional<story::Datum> value =
                      declared.accept_unchanged(is_undone ? saved.before : saved.value);
                  if (!value) return;
                  if (is_undone) set_variable(player, id, *value);
                  player.variables[id.index].value.set(*value);
                  player.variables[id.index].changed_in = 0;
                });
}

}  // namespace cine::play
