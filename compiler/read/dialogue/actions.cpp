#include "compiler/read/dialogue/actions.hpp"

#include "compiler/read/dialogue/fields.hpp"
#include "compiler/read/dialogue/plain_actions.hpp"
#include "compiler/read/story/statements.hpp"

namespace cine::read::dialogue {
namespace {

class ActionReader {
 public:
  ActionReader(DialogueContext& context, const Record& fields, bool& is_valid)
      : context_(context), reader_(context.reader), fields_(fields), is_valid_(is_valid) {}

  ir::Action run() {
    const std::string_view kind = fields_.table->name;
    if (kind == "Camera") return camera();
    if (kind == "Await") return await();
    if (kind == "Animate") return animate();
    if (kind == "Flag") return set_flag();
    if (kind == "Add") return add_to_flag();
    if (kind == "Set") return set();
    if (const auto action = read_plain_action(fields_, reader_.decoder, reader_.builder))
      return *action;
    throw std::logic_error("an action has a table but no reader");
  }

 private:
  wire::Name name(std::string_view field) { return reader_.name(fields_[field]); }
  Time seconds(std::string_view field) const { return fields_[field].seconds(); }

  Symbol target(const Value& key) {
    const Symbol symbol =
        key ? context_.symbols.for_writing(key.text, reader_.decoder.place(key)) : Symbol{};
    if (!symbol) is_valid_ = false;
    return symbol;
  }

  ir::Action assign(const Symbol& symbol, const SourceText& value, wire::AssignForm form) {
    const wire::ExpressionId id =
        compile_assigned_value(symbol, value, reader_.builder, context_.symbols);
    if (!id) is_valid_ = false;
    return wire::Assign{symbol.variable, symbol.flag, id, form};
  }

  ir::Action set() {
    const Symbol symbol = target(fields_["key"]);
    if (!fields_["to"]) return wire::Assign{};
    return assign(symbol, context_.source_of(fields_["to"]), wire::AssignForm::SetAction);
  }

  ir::Action set_flag() {
    const Symbol symbol = target(fields_["key"]);
    const Value& value = fields_["value"];
    const bool is_bool = value.held == Value::Held::Flag;
    if (!symbol.variable || !value) return wire::SetFlag{symbol.flag, value.integer(), is_bool};
    Value literal = value;
    literal.text = reader_.builder.keep(is_bool ? fmt::format("{}", value.flag())
                                                : fmt::format("{}", value.integer()));
    return assign(symbol, context_.source_of(literal), wire::AssignForm::FlagAction);
  }

  ir::Action add_to_flag() {
    const Value& key = fields_["key"];
    const Symbol symbol = target(key);
    const std::int32_t by = fields_["by"].integer();
    if (!symbol.variable) return wire::AddToFlag{symbol.flag, by};
    const wire::ExpressionId sum =
        compile_increment(context_.source_of(key), by, reader_.builder, context_.symbols);
    if (!sum) is_valid_ = false;
    return wire::Assign{symbol.variable, {}, sum, wire::AssignForm::AddAction, by};
  }

  wire::Animate animate() {
    const wire::MemberId who = context_.speaker(fields_["who"]);
    if (!who) is_valid_ = false;
    return {who, name("clip")};
  }

  wire::Await await() {
    const std::uint32_t first = reader_.asset.values.size();
    for (const syntax::Node& item : fields_["sets"].items()) {
      const Value flag = reader_.decoder.value(item, types::kName, "a flag");
      if (target(flag)) reader_.value(flag);
    }
    return {name("name"), seconds("limit"), reader_.asset.values.since(first)};
  }

  wire::Camera camera() {
    Decoder& decoder = reader_.decoder;
    const Record op = fields_["op"] ? decoder.variant(*fields_["op"].node, kCameraOp) : Record{};
    if (!op.is_valid) is_valid_ = false;
    return op ? read_camera_order(op, decoder, reader_.builder) : wire::Camera{};
  }

  DialogueContext& context_;
  DocumentReader& reader_;
  const Record& fields_;
  bool& is_valid_;
};

}  // namespace

std::optional<ir::Action> read_action(DialogueContext& context, const syntax::Node& node,
                                      bool& is_valid) {
  const Record fields = context.reader.decoder.variant(node, kAction);
  if (!fields.is_valid) is_valid = false;
  if (!fields) return {};
  return ActionReader(context, fields, is_valid).run();
}

}  // namespace cine::read::dialogue
