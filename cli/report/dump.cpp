#include "cli/report/dump.hpp"

#include "cli/report/bounds_json.hpp"
#include "cli/report/expression_text.hpp"
#include "compiler/base/strings.hpp"

namespace cine::cli {
namespace {

using namespace wire;

/// A visitor that writes each field of a record as a member of the open object.
class Dumper {
 public:
  Dumper(const AssetView& asset, JsonWriter& json) : asset_(asset), json_(json) {}

  template <class Field>
  void operator()(const char* label, Field& field, Limit /*limit*/ = Limit::Usual) {
    json_.key(label);
    write(field);
  }

  template <Section S>
  void write(Range<S> rows) {
    json_.begin_list();
    for (const Id<S> id : rows) write_row(id);
    json_.end_list();
  }

  void write(Name name) { json_.text_or_null(asset_.name(name)); }

 private:
  template <class Record>
    requires requires(Record record, Dumper dumper) { record.fields(dumper); }
  void write(Record record) {
    json_.begin_object();
    record.fields(*this);
    json_.end_object();
  }

  template <Scalar T>
  void write(T value) {
    if constexpr (std::is_enum_v<T>) {
      json_.text(wire::word_for(value));
    } else if constexpr (std::is_same_v<T, bool>) {
      json_.flag(value);
    } else if constexpr (std::is_same_v<T, Time>) {
      json_.seconds(value);
    } else if constexpr (std::is_same_v<T, float>) {
      json_.number(std::round(value * 1e6) / 1e6);
    } else if (std::is_same_v<T, std::uint32_t> && static_cast<double>(value) == kNone) {
      json_.null();
    } else {
      json_.number(static_cast<double>(value));
    }
  }

  /// Writes a row, with what the later sections attach to it.
  template <Section S>
  void write_row(Id<S> id) {
    if constexpr (S == Section::Members || S == Section::Nodes || S == Section::Options) {
      json_.begin_object();
      asset_[id].fields(*this);
      add_attached(id);
      json_.end_object();
    } else {
      write(asset_[id]);
    }
  }

  void add_attached(MemberId member) {
    const auto row = asset_.find_by_key<Section::SpeakerNames>(member);
    if (!row) return;
    SpeakerName name = asset_[row];
    (*this)("shown_name", name.text);
  }

  void add_attached(NodeId node) {
    if (const auto speaker = asset_.find_by_key<Section::LineSpeakers>(node)) {
      LineSpeaker name = asset_[speaker];
      (*this)("shown_name", name.text);
    }
    if (const auto recording = asset_.find_by_key<Section::Recordings>(asset_[node].delivery))
      json_.key("recording").seconds(asset_[recording].length);
    const auto row = asset_.find_by_key<Section::Picks>(node);
    if (!row) return;
    Pick pick = asset_[row];
    json_.key("pick").begin_object();
    (*this)("how", pick.order);
    (*this)("has_else", pick.has_else);
    (*this)("place", pick.place);
    json_.end_object();
  }

  void add_attached(OptionId option) {
    const auto row = asset_.find_by_key<Section::Guards>(option);
    if (!row) return;
    Guard guard = asset_[row];
    (*this)("guard", guard.condition);
    (*this)("mark", guard.mark);
    if (!guard.views) return;
    (*this)("views", guard.views);
    (*this)("rank", guard.rank);
  }

  /// A row that has a name is given by it, and any other in place.
  template <Section S>
  void write(Id<S> id) {
    if (!id) {
      json_.null();
    } else if constexpr (S == Section::Nodes) {  // NOLINT(bugprone-branch-clone): a false alarm
      json_.node_id(node_text(asset_.name(asset_[id].id)));
    } else if constexpr (S == Section::Members) {
      write(asset_[id].id);
    } else if constexpr (S == Section::Views || S == Section::Variables) {
      write(asset_[id].name);
    } else if constexpr (S == Section::Expressions) {
      json_.text(expression_text(asset_, id));
    } else if constexpr (S == Section::Onces) {
      json_.flag(true);
    } else {
      write_row(id);
    }
  }

  template <Section S>
  void write(Named<S> row) {
    write(row.name);
  }

  void write(const Vec3& point) { json_.numbers({point.x, point.y, point.z}); }

  void write(const Quat& turn) { json_.numbers({turn.x, turn.y, turn.z, turn.w}); }

  void write(Modifier modifier) {
    json_.begin_object();
    (*this)("name", modifier.name);
    (*this)("effect", modifier.effect);
    (*this)("enabled", modifier.enabled);
    (*this)("weight", modifier.weight);
    (*this)("bodies", modifier.bodies);
    json_.key("numbers").begin_list();
    for (const double number : modifier.numbers) json_.number(number);
    json_.end_list().end_object();
  }

  void write(const Target& target) {
    switch (target.kind) {
      case TargetKind::None: json_.null(); break;
      case TargetKind::Member: write(target.member()); break;
      case TargetKind::Mark: write(asset_[MarkId{target.index}].name); break;
      case TargetKind::OnGround: json_.numbers({target.point.x, target.point.z}); break;
      case TargetKind::AboveGround: write(target.point); break;
    }
  }

  void write(Variable variable) {
    json_.begin_object();
    (*this)("name", variable.name);
    (*this)("type", variable.type);
    (*this)("owner", variable.owner);
    if (variable.type == ValueType::Bool) {
      json_.key("start").flag(variable.start != 0);
    } else if (variable.type == ValueType::Text) {
      json_.key("start").text(variable.start_text ? asset_.name(variable.start_text) : "");
    } else {
      json_.key("start").number(variable.start);
      json_.key("min").number(variable.min).key("max").number(variable.max);
    }
    if (variable.members) {
      json_.key("one_of").begin_list();
      for (std::string_view rest = asset_.name(variable.members); !rest.empty();)
        json_.text(take_until(rest, '\n'));
      json_.end_list();
    }
    json_.end_object();
  }

  void write_row(TextId id) {
    Text text = asset_[id];
    json_.begin_object().key("text").text(asset_.pack().text(text));
    (*this)("key", text.key);
    (*this)("length", text.length);
    if (text.anchors.count > 0) (*this)("events", text.anchors);
    if (const auto row = asset_.find_by_key<Section::Markup>(id)) {
      Markup markup = asset_[row];
      (*this)("inserts", markup.inserts);
      (*this)("spans", markup.spans);
      (*this)("tags", markup.tags);
    }
    json_.end_object();
  }

  void write_row(CueId id) {
    Cue cue = asset_[id];
    json_.begin_object();
    (*this)("at", cue.at);
    (*this)("index", cue.index);
    if (cue.name) (*this)("label", cue.name);
    asset_.visit_action(cue, [&](auto action) {
      json_.key("do").text(action.kName);
      action.fields(*this);
    });
    if (CueStyle style = asset_.style_of(id); !style.is_plain()) {
      (*this)("level", style.is_level);
      (*this)("ease", style.easing);
      (*this)("roll", style.roll_degrees);
      (*this)("via", style.via);
    }
    json_.end_object();
  }

  void write_row(ChannelId id) {
    Channel channel = asset_[id];
    json_.begin_object();
    (*this)("name", channel.name);
    (*this)("curved", channel.curved);
    (*this)("wide", channel.wide);
    (*this)("target_actor", channel.target_actor);
    (*this)("target_point", channel.target_point);
    (*this)("aims", channel.aims);
    if (ChannelStyle style = asset_.style_of(id); style.channel) {
      (*this)("smooth", style.is_smooth);
      (*this)("look_height", style.look_height);
      json_.key("rolls").begin_list();
      for (const auto roll : style.rolls) json_.number(asset_[roll].steps / Roll::kStepsPerDegree);
      json_.end_list();
    }
    json_.key("keys").begin_list();
    for (std::uint32_t index = 0; index < channel.keys; ++index)
      write(WideKey{asset_.key(channel, index)});
    json_.end_list().end_object();
  }

  const AssetView& asset_;
  JsonWriter& json_;
};

}  // namespace

void dump_asset(const AssetView& asset, JsonWriter& json) {
  Asset header = asset.header();
  Dumper dump(asset, json);
  const auto section = [&](const char* label, auto rows) { dump(label, rows); };
  const auto section_if_any = [&](const char* label, auto rows) {
    if (rows.count > 0) dump(label, rows);
  };
  json.begin_object();
  dump("id", header.id);
  dump("kind", header.kind);
  if (asset.language() != nullptr) json.key("language").text(asset.language());
  write_bounds(asset, json);
  dump("auto", header.starts_itself);
  dump("style", header.style);
  dump("settle", header.settle);
  dump("tremor_weights", header.tremor.weights);
  dump("tremor_rates", header.tremor.rates);
  section("members", asset.all<Section::Members>());
  section("marks", asset.all<Section::Marks>());
  section("flags", asset.all<Section::Flags>());
  section("tests", asset.all<Section::Tests>());
  section_if_any("variables", asset.all<Section::Variables>());
  section_if_any("functions", asset.all<Section::Functions>());
  section_if_any("callees", asset.all<Section::Callees>());
  if (asset.tick_length() != kTick) json.key("rate").number(1 / to_seconds(asset.tick_length()));
  section("cameras", header.cameras);
  section("entries", asset.all<Section::Entries>());
  section_if_any("entry_bounds", asset.all<Section::EntryBounds>());
  section("nodes", asset.all<Section::Nodes>());
  section("tracks", asset.all<Section::Tracks>());
  if (header.kind == AssetKind::Rig) {
    section("director", Id<Section::Rig>{0});
    section("views", asset.all<Section::Views>());
    section("volumes", asset.all<Section::Volumes>());
    section("points_of_interest", asset.all<Section::Interests>());
    section("obstacles", asset.all<Section::Obstacles>());
    section_if_any("level_blends", asset.all<Section::LevelBlends>());
  }
  if (asset.translation_row(0) == asset.row() && asset.count(Section::Translations) > 0) {
    json.key("translations").begin_list();
    for (std::uint32_t index = 1; const std::byte* row = asset.translation_row(index); ++index)
      dump_asset(AssetView(row), json);
    json.end_list();
  }
  json.end_object();
}

}  // namespace cine::cli
