#include "cli/lsp/mentions.hpp"

#include <set>

#include "cli/lsp/tolerant_scanner.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/cues/fields.hpp"
#include "compiler/syntax/expression.hpp"

namespace cine::lsp {
namespace {

using ir::Vocabulary;
using read::Kind;
using Category = SymbolKind::Category;

constexpr SymbolKind kFlagKind{Category::Vocabulary, Vocabulary::Flags};
constexpr SymbolKind kCameraKind{Category::Vocabulary, Vocabulary::Cameras};

/// Whether the node's record is an item of the list in this field.
bool is_listed_in(const AnnotatedNode& element, std::string_view field) {
  return element.record != nullptr && element.record->in_field(field);
}

SymbolUse use_of_key(const AnnotatedTree& tree, const AnnotatedNode& element) {
  if (element.in_field("cast")) return {{Category::Member}, true};
  if (element.in_field("marks")) return {{Category::Mark}, true};
  if (element.in_field("stand_ins")) return {{Category::Subject}, true};
  if (element.in_field("cues") && !tree.kind()) return {{Category::CueKind}, true};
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

SymbolUse use_in_dialogue(const AnnotatedNode& element) {
  if (is_listed_in(element, "speakers")) {
    const bool is_id = element.in_field(element.sibling_text("id").empty() ? "name" : "id");
    return is_id ? SymbolUse{{Category::Speaker}, true} : SymbolUse{};
  }
  if (element.in_field("if")) return {kFlagKind};
  const bool is_setter = element.in_record("Flag") || element.in_record("Add");
  if (element.in_field("sets") || (is_setter && element.in_field("key"))) return {kFlagKind, true};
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

void add_flags(const SourceFile& file, const AnnotatedNode& condition, Mentions& mentions) {
  const std::string_view spelt = file.spelling(text_span(file, *condition.node));
  for (const auto& [flag, is_function] : syntax::names_in_expression(spelt)) {
    if (is_function) continue;
    const auto at = static_cast<std::size_t>(flag.data() - file.text.data());
    mentions.push_back({{kFlagKind}, compose(flag), &file, Span::of(at, at + flag.size())});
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
         category == Category::CueKind || category == Category::Vocabulary;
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
    case Kind::Dialogue: return use_in_dialogue(element);
    case Kind::Scene: return use_in_scene(element);
    case Kind::Rig: return use_in_rig(element);
    case Kind::Track: return {};
    case Kind::Stage: break;
  }
  const bool is_mark = element.in_field("name") && element.sibling_text("is") == "mark";
  return is_mark ? SymbolUse{{Category::Mark}, true} : SymbolUse{};
}

bool is_condition(const AnnotatedTree& tree, const AnnotatedNode& element) {
  return tree.kind() == Kind::Dialogue && element.role == AnnotatedNode::Role::Value &&
         element.in_field("if");
}

Mentions mentions_in(const AnnotatedTree& tree) {
  const SourceFile& file = tree.file();
  Mentions mentions;
  std::vector<std::size_t> actor_tracks;
  for (const AnnotatedNode& element : tree.nodes()) {
    const SymbolUse use = symbol_use_of(tree, element);
    const syntax::Node& node = *element.node;
    if (!use.kind || node.text.empty() || node.text.find(kCaret) != kNowhere) continue;
    if (element.role == AnnotatedNode::Role::Value && node.is_null()) continue;
    if (is_condition(tree, element)) {
      add_flags(file, element, mentions);
      continue;
    }
    if (use.kind.category == Category::Actor && may_declare_actor(element))
      actor_tracks.push_back(mentions.size());
    mentions.push_back({use, compose(node.text), &file, text_span(file, node)});
  }
  declare_actors(mentions, actor_tracks);
  name_indexed_speakers(mentions);
  return mentions;
}

}  // namespace cine::lsp
