#include "cli/lsp/mentions.hpp"

#include <set>

#include "cli/lsp/declarations.hpp"
#include "cli/lsp/expressions.hpp"
#include "cli/lsp/tolerant_scanner.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/cues/fields.hpp"
#include "compiler/read/dialogue/fields.hpp"

namespace cine::lsp {
namespace {

using ir::Vocabulary;
using read::Kind;
using Category = SymbolKind::Category;

constexpr SymbolKind kCameraKind{Category::Vocabulary, Vocabulary::Cameras};

/// Whether the node's record is an item of the list in this field.
bool is_listed_in(const AnnotatedNode& element, std::string_view field) {
  return element.record != nullptr && element.record->in_field(field);
}

/// A name that is no variable's is a flag's.
SymbolKind variable_or_flag(const AnnotatedTree& tree, std::string_view name) {
  return find_variable(tree, name) != nullptr ? SymbolKind{Category::Variable} : kFlagKind;
}

SymbolUse use_of_key(const AnnotatedTree& tree, const AnnotatedNode& element) {
  if (element.in_field("cast")) return {{Category::Member}, true};
  if (element.in_field("marks")) return {{Category::Mark}, true};
  if (element.in_field("stand_ins")) return {{Category::Subject}, true};
  if (element.in_field("cues") && !tree.kind()) return {{Category::CueKind}, true};
  if (element.in_field("variables") && !tree.kind()) return {{Category::Variable}, true};
  if (element.in_field("functions") && !tree.kind()) return {{Category::Function}, true};
  return {};
}

SymbolUse use_in_cues(const AnnotatedNode& element) {
  if (element.type == &read::cues::kWho || element.type == &read::cues::kWaited)
    return {{Category::Member}};
  if (element.type->form == schema::Form::Target) return {{Category::Target}};
  if (element.in_field("do") || (element.in_field("on") && element.in_record("wait")))
    return {{Category::CueKind}};
  return {};
}

SymbolUse use_in_dialogue(const AnnotatedTree& tree, const AnnotatedNode& element) {
  if (is_listed_in(element, "speakers")) {
    const bool is_id = element.in_field(element.sibling_text("id").empty() ? "name" : "id");
    return is_id ? SymbolUse{{Category::Speaker}, true} : SymbolUse{};
  }
  const bool is_setter =
      element.in_record("Flag") || element.in_record("Add") || element.in_record("Set");
  if (element.in_field("sets") || (is_setter && element.in_field("key"))) {
    const SymbolKind kind = variable_or_flag(tree, compose(element.node->text));
    return {kind, kind == kFlagKind};
  }
  if (element.type == &read::dialogue::kAssetId) return {{Category::Asset}};
  if (element.in_record("Play")) return {{Category::Entry}};
  if (element.type->form != schema::Form::Id) return {};
  if (element.in_field("speaker") || element.in_field("to") || element.in_field("who"))
    return {{Category::Speaker}};
  return {{Category::Node}, element.in_field("id")};
}

SymbolUse use_in_scene(const AnnotatedNode& element) {
  if (element.in_field("id") && is_listed_in(element, "actors")) return {{Category::Actor}, true};
  if (element.in_field("actor_id") || element.in_field("target-actor")) return {{Category::Actor}};
  if (!element.in_field("id") || !element.in_record("actor")) return {};
  const auto names_actor = [](const syntax::Node& child) {
    return same_word(child.text, "actor_id");
  };
  const syntax::Node* data = element.record->node->find("data");
  const bool has_actor = std::ranges::any_of(element.record->node->children(), names_actor) ||
                         (data != nullptr && std::ranges::any_of(data->children(), names_actor));
  return has_actor ? SymbolUse{} : SymbolUse{{Category::Actor}};
}

SymbolUse use_in_rig(const AnnotatedNode& element) {
  if (element.in_field("name") && is_listed_in(element, "cameras")) return {kCameraKind, true};
  if (element.in_field("view") || element.in_field("player_view")) return {kCameraKind};
  return element.in_field("target") ? SymbolUse{{Category::Subject}} : SymbolUse{};
}

SymbolUse use_in_project(const AnnotatedNode& element) {
  for (std::size_t index = 0; index < ir::kListedVocabularies.size(); ++index) {
    if (element.in_field("name") && is_listed_in(element, ir::kListedVocabularies[index].plural))
      return {{Category::Vocabulary, static_cast<Vocabulary>(index)}, true};
  }
  return {};
}

/// An `actor` track declares its actor, unless something else has.
bool may_declare_actor(const AnnotatedNode& element) {
  const AnnotatedNode* track = is_listed_in(element, "data") ? element.record : &element;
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
    if (mention.defines && mention.kind.category == Category::Speaker)
      speakers.push_back(mention.name);
  }
  for (std::size_t index = 0; index < speakers.size(); ++index)
    names[std::to_string(index)] = speakers[index];
  for (const std::string& speaker : speakers) names.erase(speaker);
  for (Mention& mention : mentions) {
    const auto named =
        mention.kind.category == Category::Speaker ? names.find(mention.name) : names.end();
    if (named != names.end()) mention.name = named->second;
  }
}

/// The names with markup by which lines refer to speakers that have no id.
std::set<std::string_view> marked_speaker_ids(const AnnotatedTree& tree) {
  std::set<std::string_view> ids;
  for (const AnnotatedNode& element : tree.nodes()) {
    if (is_listed_in(element, "speakers") && is_marked_text(tree, element) &&
        symbol_use_of(tree, element).defines)
      ids.insert(element.node->text);
  }
  return ids;
}

void add_expression_names(const AnnotatedTree& tree, const AnnotatedNode& element,
                          Mentions& mentions) {
  for (WrittenName& written : names_in(tree, element)) {
    const SymbolKind kind =
        written.is_function ? SymbolKind{Category::Function} : variable_or_flag(tree, written.name);
    mentions.push_back({{kind}, std::move(written.name), &tree.file(), written.span});
  }
}

}  // namespace

bool SymbolKind::can_refer_to(const SymbolKind& defined) const {
  if (category == Category::Target)
    return defined.category == Category::Member || defined.category == Category::Mark;
  return *this == defined;
}

bool SymbolKind::is_shared() const {
  return category == Category::Mark || category == Category::Target ||
         category >= Category::CueKind;
}

std::string_view SymbolKind::noun() const {
  switch (category) {
    case Category::Nothing: return "";
    case Category::Member: return "cast member";
    case Category::Mark: return "mark";
    case Category::Target: return "cast member or mark";
    case Category::Speaker: return "speaker";
    case Category::Node: return "node";
    case Category::Actor: return "actor";
    case Category::Subject: return "subject";
    case Category::CueKind: return "kind of cue";
    case Category::Variable: return "variable";
    case Category::Function: return "function";
    case Category::Asset: return "asset";
    case Category::Entry: return "entry";
    case Category::Vocabulary: break;
  }
  const auto index = static_cast<std::size_t>(vocabulary);
  if (index < ir::kListedVocabularies.size()) return ir::kListedVocabularies[index].singular;
  return vocabulary == Vocabulary::Functions ? "function" : "file";
}

SymbolUse symbol_use_of(const AnnotatedTree& tree, const AnnotatedNode& element) {
  if (!element.is_scalar()) return {};
  if (element.role == AnnotatedNode::Role::MapKey) return use_of_key(tree, element);
  if (element.role != AnnotatedNode::Role::Value || element.type->form == schema::Form::List)
    return {};
  if (element.type->vocabulary != Vocabulary::None)
    return {{Category::Vocabulary, element.type->vocabulary}};
  if (!tree.kind()) return use_in_project(element);
  switch (*tree.kind()) {
    case Kind::Cues: return use_in_cues(element);
    case Kind::Dialogue: return use_in_dialogue(tree, element);
    case Kind::Scene: return use_in_scene(element);
    case Kind::Rig: return use_in_rig(element);
    case Kind::Track: return {};
    case Kind::Stage: break;
  }
  const bool is_mark = element.in_field("name") && element.sibling_text("is") == "mark";
  return is_mark ? SymbolUse{{Category::Mark}, true} : SymbolUse{};
}

Mentions mentions_in(const AnnotatedTree& tree) {
  const SourceFile& file = tree.file();
  Mentions mentions;
  std::vector<std::size_t> actor_tracks;
  const std::set<std::string_view> marked_ids = marked_speaker_ids(tree);
  for (const AnnotatedNode& element : tree.nodes()) {
    const SymbolUse use = symbol_use_of(tree, element);
    const syntax::Node& node = *element.node;
    if (node.text.empty() || node.text.find(kCaret) != kNowhere) continue;
    if (element.role == AnnotatedNode::Role::Value && node.is_null()) continue;
    const bool repeats_marked_text =
        use.kind.category == Category::Speaker && marked_ids.contains(node.text);
    if (is_expression(element) || is_marked_text(tree, element) || repeats_marked_text)
      add_expression_names(tree, element, mentions);
    if (!use.kind) continue;
    if (use.kind.category == Category::Actor && may_declare_actor(element))
      actor_tracks.push_back(mentions.size());
    mentions.push_back({use, compose(node.text), &file, text_span(file, node)});
    if (use.kind.category == Category::Entry)
      mentions.back().asset = compose(element.sibling_text("asset"));
  }
  declare_actors(mentions, actor_tracks);
  name_indexed_speakers(mentions);
  return mentions;
}

/// A non-ASCII name has several spellings.
bool may_mention(const SourceFile& file, std::string_view name) {
  return !is_ascii(name) || file.text.find(name) != kNowhere;
}

}  // namespace cine::lsp
