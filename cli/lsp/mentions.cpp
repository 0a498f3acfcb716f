#include "cli/lsp/mentions.hpp"

#include <set>

#include "cli/lsp/loose_scanner.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/cues/fields.hpp"
#include "compiler/read/dialogue/condition_words.hpp"

namespace cine::lsp {
namespace {

using ir::Vocabulary;
using read::Kind;
using Of = Sort::Of;

constexpr Sort kFlagSort{Of::ProjectIndex, Vocabulary::Flags};
constexpr Sort kCameraSort{Of::ProjectIndex, Vocabulary::Cameras};

/// Whether its record is an item of the list in this field.
bool is_listed_in(const Part& part, std::string_view field) {
  return part.record != nullptr && part.record->in_field(field);
}

Meaning meaning_of_key(const Sketch& sketch, const Part& part) {
  if (part.in_field("cast")) return {{Of::Member}, true};
  if (part.in_field("marks")) return {{Of::Mark}, true};
  if (part.in_field("stand_ins")) return {{Of::Subject}, true};
  if (part.in_field("cues") && !sketch.kind()) return {{Of::CueKind}, true};
  return {};
}

Meaning meaning_in_cues(const Part& part) {
  if (part.type == &read::cues::kWho || part.type == &read::cues::kWaited) return {{Of::Member}};
  if (part.type->form == schema::Form::Target) return {{Of::Target}};
  if (part.in_field("do") || (part.in_field("on") && part.in_record("wait")))
    return {{Of::CueKind}};
  return {};
}

Meaning meaning_in_dialogue(const Part& part) {
  if (is_listed_in(part, "speakers")) {
    const bool is_id = part.in_field(part.beside("id").empty() ? "name" : "id");
    return is_id ? Meaning{{Of::Speaker}, true} : Meaning{};
  }
  if (part.in_field("if")) return {kFlagSort};
  const bool is_setter = part.in_record("Flag") || part.in_record("Add");
  if (part.in_field("sets") || (is_setter && part.in_field("key"))) return {kFlagSort, true};
  if (part.type->form != schema::Form::Id) return {};
  if (part.in_field("speaker") || part.in_field("to") || part.in_field("who"))
    return {{Of::Speaker}};
  return {{Of::Node}, part.in_field("id")};
}

Meaning meaning_in_scene(const Part& part) {
  if (part.in_field("id") && is_listed_in(part, "actors")) return {{Of::Actor}, true};
  if (part.in_field("actor_id") || part.in_field("target-actor")) return {{Of::Actor}};
  if (!part.in_field("id") || !part.in_record("actor")) return {};
  const auto names_actor = [](const syntax::Node& child) {
    return same_word(child.text, "actor_id");
  };
  const syntax::Node* data = part.record->node->find("data");
  const bool has_actor = std::ranges::any_of(part.record->node->children(), names_actor) ||
                         (data != nullptr && std::ranges::any_of(data->children(), names_actor));
  return has_actor ? Meaning{} : Meaning{{Of::Actor}};
}

Meaning meaning_in_rig(const Part& part) {
  if (part.in_field("name") && is_listed_in(part, "cameras")) return {kCameraSort, true};
  if (part.in_field("view") || part.in_field("player_view")) return {kCameraSort};
  return part.in_field("target") ? Meaning{{Of::Subject}} : Meaning{};
}

Meaning meaning_in_project(const Part& part) {
  for (std::size_t index = 0; index < ir::kListedVocabularies.size(); ++index) {
    if (part.in_field("name") && is_listed_in(part, ir::kListedVocabularies[index].plural))
      return {{Of::ProjectIndex, static_cast<Vocabulary>(index)}, true};
  }
  return {};
}

/// An `actor` track declares its actor, unless something else has.
bool may_declare_actor(const Part& part) {
  const Part* track = is_listed_in(part, "data") ? part.record : &part;
  return track->in_record("actor");
}

void declare_actors(Mentions& mentions, std::span<const std::size_t> candidates) {
  std::set<std::string_view> declared;
  for (const Mention& mention : mentions) {
    if (mention.defines) declared.insert(mention.name);
  }
  for (const std::size_t index : candidates)
    mentions[index].defines = declared.insert(mentions[index].name).second;
}

void name_indexed_speakers(Mentions& mentions) {
  std::map<std::string, std::string> names;
  std::vector<std::string> speakers;
  for (const Mention& mention : mentions) {
    if (mention.defines && mention.sort.of == Of::Speaker) speakers.push_back(mention.name);
  }
  for (std::size_t index = 0; index < speakers.size(); ++index)
    names[std::to_string(index)] = speakers[index];
  for (const std::string& speaker : speakers) names.erase(speaker);
  for (Mention& mention : mentions) {
    const auto named = mention.sort.of == Of::Speaker ? names.find(mention.name) : names.end();
    if (named != names.end()) mention.name = named->second;
  }
}

void add_flags(const SourceFile& file, const Part& condition, Mentions& mentions) {
  const std::string_view spelt = file.spelling(text_span(file, *condition.node));
  for (const std::string_view flag : read::dialogue::flags_in(spelt)) {
    const auto at = static_cast<std::size_t>(flag.data() - file.text.data());
    mentions.push_back({{kFlagSort}, compose(flag), &file, Span::of(at, at + flag.size())});
  }
}

}  // namespace

bool Sort::takes(const Sort& defined) const {
  if (of == Of::Target) return defined.of == Of::Member || defined.of == Of::Mark;
  return *this == defined;
}

bool Sort::is_shared() const {
  return of == Of::Mark || of == Of::Target || of == Of::CueKind || of == Of::ProjectIndex;
}

std::string_view Sort::noun() const {
  switch (of) {
    case Of::Nothing: return "";
    case Of::Member: return "cast member";
    case Of::Mark: return "mark";
    case Of::Target: return "cast member or mark";
    case Of::Speaker: return "speaker";
    case Of::Node: return "node";
    case Of::Actor: return "actor";
    case Of::Subject: return "subject";
    case Of::CueKind: return "kind of cue";
    case Of::ProjectIndex: break;
  }
  const auto index = static_cast<std::size_t>(vocabulary);
  if (index < ir::kListedVocabularies.size()) return ir::kListedVocabularies[index].singular;
  return vocabulary == Vocabulary::Functions ? "function" : "file";
}

Meaning meaning_of(const Sketch& sketch, const Part& part) {
  if (!part.is_scalar()) return {};
  if (part.role == Part::Role::MapKey) return meaning_of_key(sketch, part);
  if (part.role != Part::Role::Value || part.type->form == schema::Form::List) return {};
  if (part.type->vocabulary != Vocabulary::None) return {{Of::ProjectIndex, part.type->vocabulary}};
  if (!sketch.kind()) return meaning_in_project(part);
  switch (*sketch.kind()) {
    case Kind::Cues: return meaning_in_cues(part);
    case Kind::Dialogue: return meaning_in_dialogue(part);
    case Kind::Scene: return meaning_in_scene(part);
    case Kind::Rig: return meaning_in_rig(part);
    case Kind::Track: return {};
    case Kind::Stage: break;
  }
  const bool is_mark = part.in_field("name") && part.beside("is") == "mark";
  return is_mark ? Meaning{{Of::Mark}, true} : Meaning{};
}

bool is_condition(const Sketch& sketch, const Part& part) {
  return sketch.kind() == Kind::Dialogue && part.role == Part::Role::Value && part.in_field("if");
}

Mentions mentions_in(const Sketch& sketch) {
  const SourceFile& file = sketch.file();
  Mentions mentions;
  std::vector<std::size_t> actor_tracks;
  for (const Part& part : sketch.parts()) {
    const Meaning meaning = meaning_of(sketch, part);
    const syntax::Node& node = *part.node;
    if (!meaning.sort || node.text.empty() || node.text.find(kCaret) != kNowhere) continue;
    if (part.role == Part::Role::Value && node.is_null()) continue;
    if (is_condition(sketch, part)) {
      add_flags(file, part, mentions);
      continue;
    }
    if (meaning.sort.of == Of::Actor && may_declare_actor(part))
      actor_tracks.push_back(mentions.size());
    mentions.push_back({meaning, compose(node.text), &file, text_span(file, node)});
  }
  declare_actors(mentions, actor_tracks);
  name_indexed_speakers(mentions);
  return mentions;
}

}  // namespace cine::lsp
