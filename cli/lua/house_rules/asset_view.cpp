#include "cli/lua/house_rules/asset_view.hpp"

#include "cli/report/expression_text.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/schema/scalars.hpp"
#include "compiler/syntax/markup.hpp"
#include "runtime/format/codec.hpp"
#include "runtime/lua/table_writer.hpp"

namespace cine::cli {
namespace {

using wire::Section;

/// Pushes the set of the texts that are speakers' names. It is a Lua table because an error would
/// jump past the destructor of any other container.
void push_speaker_names(lua_State* state, const ir::Asset& asset) {
  lua_newtable(state);
  for (const ir::Member& member : asset.members.rows()) {
    if (!member.shown_name) continue;
    lua_pushboolean(state, 1);
    lua_rawseti(state, -2, member.shown_name.index);
  }
}

class AssetViewer {
 public:
  AssetViewer(lua_State* state, const ir::Asset& asset, std::span<const std::string> shown)
      : state_(state),
        asset_(asset),
        shown_(shown),
        out_(state),
        places_(lua_gettop(state)),
        speaker_names_(places_ - 1) {}

  void run(const read::Outline& metadata, std::string_view path) {
    out_.begin_object().key("id").text(asset_.id).key("file").text(path);
    (*this)("kind", asset_.kind);
    (*this)("style", asset_.style);
    out_.key("metadata");
    write_free_form(metadata, 0);
    const ir::Bounds& bounds = asset_.bounds;
    out_.key("bounds").begin_object().key("exact").flag(bounds.exact);
    out_.key("shortest").seconds(bounds.shortest).key("longest").seconds(bounds.longest);
    out_.key("longest_once").seconds(bounds.longest_once).end_object();
    rows("cast", asset_.members.rows());
    rows("nodes", asset_.nodes.rows());
    rows("tracks", asset_.channels.rows());
    rows("cameras", asset_.views.rows());
    write_lines();
    rows("flags", asset_.flags.rows());
    out_.end_object();
  }

  /// A record's `fields` function calls this with each of its fields.
  template <class Field>
  void operator()(const char* label, const Field& field, wire::Limit /*limit*/ = {}) {
    out_.key(label);
    write(field);
  }

 private:
  /// Opens a table that a rule can report on.
  void begin_row(const Place& place) {
    out_.begin_object();
    lua_pushvalue(state_, -1);
    lua_pushlightuserdata(state_, const_cast<Place*>(&place));
    lua_rawset(state_, places_);
  }

  std::string_view text_of(wire::TextId id) const {
    return shown_.empty() ? asset_.texts[id].text : shown_[id.index];
  }

  template <class Row>
  void rows(const char* label, std::span<const Row> all) {
    out_.key(label).begin_list();
    for (const Row& row : all) write(row);
    out_.end_list();
  }

  template <wire::Scalar T>
  void write(T value) {
    if constexpr (std::is_enum_v<T>) {
      out_.text(wire::word_for(value));
    } else if constexpr (std::is_same_v<T, bool>) {
      out_.flag(value);
    } else if constexpr (std::is_same_v<T, Time>) {
      out_.seconds(value);
    } else {
      out_.number(static_cast<double>(value));
    }
  }

  void write(wire::Name name) { name ? out_.text(asset_[name]) : out_.null(); }
  void write(const Vec3& point) { out_.numbers({point.x, point.y, point.z}); }
  void write(wire::MemberId id) { write(id ? asset_.members[id].id : wire::Name{}); }
  void write(wire::NodeId id) {
    id ? out_.text(node_text(asset_[asset_.nodes[id].id])) : out_.null();
  }
  void write(wire::FlagId id) { write(id ? asset_.flags[id].name : wire::Name{}); }
  void write(wire::VariableId id) {
    id ? out_.text(wire::written_variable_name(asset_[asset_.variables[id].name])) : out_.null();
  }
  void write(wire::ExpressionId id) {
    id ? out_.text(asset_.file->spelling(asset_.expressions[id].span)) : out_.null();
  }
  void write(const ir::Flag& flag) { write(flag.name); }
  void write(wire::CustomKindId id) { write(id ? asset_.custom_kinds[id].name : wire::Name{}); }
  void write(wire::TextId id) { id ? out_.text(text_of(id)) : out_.null(); }

  void write(wire::Blend blend) {
    out_.begin_object();
    if (blend.curve != wire::Curve::Unset) (*this)("curve", blend.curve);
    out_.key("secs").seconds(blend.secs).end_object();
  }

  void write(const wire::Target& target) {
    switch (target.kind) {
      case wire::TargetKind::None: out_.null(); break;
      case wire::TargetKind::Member: write(target.member()); break;
      case wire::TargetKind::Mark: write(asset_.marks[wire::MarkId{target.index}].name); break;
      case wire::TargetKind::OnGround: out_.numbers({target.point.x, target.point.z}); break;
      case wire::TargetKind::AboveGround: write(target.point); break;
    }
  }

  void write(const wire::Value& value) {
    switch (value.kind) {
      case wire::ValueKind::Null: out_.null(); break;
      case wire::ValueKind::Bool: out_.flag(value.number != 0); break;
      case wire::ValueKind::Number: out_.number(value.number); break;
      case wire::ValueKind::Text: write(value.text); break;
      case wire::ValueKind::Target: write(value.target); break;
    }
  }

  /// Unnamed values become a list. Named ones become a table, where a repeated name holds a list.
  void write(wire::Values range) {
    std::span<const wire::Value> values = asset_.values[range];
    const bool has_names = !values.empty() && values[0].name;
    has_names ? out_.begin_object() : out_.begin_list();
    for (std::size_t count = 1; !values.empty(); values = values.subspan(count), count = 1) {
      const std::string_view name = asset_[values[0].name];
      while (has_names && count < values.size() && asset_[values[count].name] == name) ++count;
      if (has_names) out_.key(name);
      if (count > 1) out_.begin_list();
      for (const wire::Value& value : values.first(count)) write(value);
      if (count > 1) out_.end_list();
    }
    out_.end_list();
  }

  void write_literal(std::string_view text) {
    const syntax::Node plain{.text = text, .shape = syntax::Shape::Plain};
    const std::optional<double> number = schema::as_number(&plain);
    number ? out_.number(*number) : out_.flag(text == "true");
  }

  void write_free_form(const read::Outline& value, int depth) {
    constexpr int kDeepest = 8;
    if (value.form == read::Outline::Form::Null || (value.is_container() && depth == kDeepest)) {
      out_.null();
    } else if (value.form == read::Outline::Form::Literal) {
      write_literal(value.text);
    } else if (!value.is_container()) {
      out_.text(value.text);
    } else {
      value.has_keys() ? out_.begin_object() : out_.begin_list();
      for (const read::Outline& child : value.children) {
        if (value.has_keys()) out_.key(child.key);
        write_free_form(child, depth + 1);
      }
      out_.end_list();
    }
  }

  void write(const ir::Member& member) {
    begin_row(member.place);
    (*this)("id", member.id);
    (*this)("name", member.name);
    (*this)("kind", member.kind);
    (*this)("voice", member.voice);
    (*this)("portrait", member.portrait);
    out_.end_object();
  }

  void write_tags(wire::TextId text) {
    if (text && asset_.texts[text].tags.count > 0) (*this)("tags", asset_.texts[text].tags);
  }

  bool is_speaker_name(wire::TextId id) const {
    const bool is_name = lua_rawgeti(state_, speaker_names_, id.index) != LUA_TNIL;
    lua_pop(state_, 1);
    return is_name;
  }

  void write_lines() {
    out_.key("lines").begin_list();
    for (const wire::TextId id : asset_.texts.ids()) {
      if (is_speaker_name(id)) continue;
      const ir::Text& text = asset_.texts[id];
      begin_row(text.place);
      out_.key("text").text(text_of(id)).key("key").text(text.key);
      out_.key("length").number(shown_.empty() ? text.length : count_graphemes(text_of(id)));
      write_tags(id);
      out_.end_object();
    }
    out_.end_list();
  }

  void write_cues(wire::Range<Section::Cues> cues, bool are_in_text) {
    for (const ir::Cue& cue : asset_.cues[cues]) {
      begin_row(cue.place);
      are_in_text ? (*this)("at_char", cue.at_char) : (*this)("at", cue.at);
      if (cue.index != wire::kNone) (*this)("index", cue.index);
      (*this)("name", cue.name);
      std::visit(
          [&](auto action) {
            out_.key("kind").text(action.kName);
            action.fields(*this);
          },
          cue.action);
      out_.end_object();
    }
  }

  void write(const ir::Option& option) {
    begin_row(option.place);
    (*this)("text", option.text);
    (*this)("next", option.next);
    out_.key("once").flag(option.once || option.mark);
    write_tags(option.text);
    out_.key("conditional").flag(option.condition != wire::kAlways || option.guard).end_object();
  }

  void write(const ir::Node& node) {
    begin_row(node.place);
    out_.key("id").text(node_text(asset_[node.id]));
    (*this)("text", node.text);
    if (node.text) out_.key("key").text(asset_.texts[node.text].key);
    write_tags(node.text);
    if (node.delivery) {
      (*this)("speaker", node.delivery->speaker);
      (*this)("speed", node.delivery->speed);
      (*this)("audio", node.delivery->audio);
    }
    (*this)("exit", node.exit);
    (*this)("next", node.next);
    rows("options", asset_.options[node.options]);
    out_.key("cues").begin_list();
    write_cues(node.embedded, true);
    write_cues(node.timeline, false);
    out_.end_list().end_object();
  }

  void write(const ir::Keyframe& frame) {
    begin_row(frame.place);
    (*this)("tick", frame.key.tick);
    (*this)("position", frame.key.position);
    out_.key("yaw").number(frame.key.heading.yaw).key("pitch").number(frame.key.heading.pitch);
    if (frame.key.fov_degrees > 0) (*this)("fov", frame.key.fov_degrees);
    (*this)("easing", frame.key.easing);
    out_.end_object();
  }

  void write(const ir::Channel& channel) {
    begin_row(channel.place);
    (*this)("id", channel.name);
    (*this)("actor", channel.actor);
    rows("keys", std::span(channel.keys));
    out_.end_object();
  }

  void write(const ir::View& view) {
    begin_row(view.place);
    (*this)("name", view.name);
    (*this)("priority", view.priority);
    (*this)("body", view.body);
    (*this)("target", view.target);
    if (view.lens.fov > 0) (*this)("fov", view.lens.fov);
    (*this)("blend_in", view.blend_in);
    out_.end_object();
  }

  lua_State* state_;
  const ir::Asset& asset_;
  std::span<const std::string> shown_;
  lua::TableWriter out_;
  int places_;         ///< Where the table of places is on the stack.
  int speaker_names_;  ///< Where the table from `push_speaker_names` is.
};

}  // namespace

std::vector<std::string> texts_without_tags(const ir::Asset& asset) {
  std::vector<std::string> texts;
  if (asset.kind == wire::AssetKind::Dialogue) return texts;
  texts.reserve(asset.texts.size());
  for (const ir::Text& text : asset.texts.rows())
    texts.push_back(syntax::strip_engine_tags(text.text));
  return texts;
}

void push_asset_view(lua_State* state, const ir::Asset& asset, const read::Outline& metadata,
                     std::span<const std::string> shown, std::string_view path) {
  push_speaker_names(state, asset);
  lua_newtable(state);
  AssetViewer(state, asset, shown).run(metadata, path);
  lua_replace(state, -3);  // The view takes the place of the names, below the places.
}

}  // namespace cine::cli
