#include "validate/flow/model/program.hpp"

#include "runtime/story/arithmetic.hpp"

namespace cine::flow {

std::string_view Variable::shown_name() const {
  const std::size_t mark = is_flag ? std::string_view::npos : name.rfind(wire::kOwnVariableMark);
  return mark != std::string_view::npos ? name.substr(mark) : name;
}

double Variable::value_at(std::int64_t coordinate) const {
  return table.empty() ? static_cast<double>(coordinate)
                       : table[static_cast<std::size_t>(coordinate)];
}

std::int32_t Variable::coordinate_of(double value) const {
  if (!table.empty())
    value = static_cast<double>(std::ranges::lower_bound(table, value) - table.begin());
  return static_cast<std::int32_t>(std::clamp<double>(value, low, high));
}

double Variable::after_writing(double value, double before) const {
  if (type != ValueType::Text) return story::convert(type, std::clamp(value, min, max));
  return is_enumeration && !std::ranges::binary_search(table, value) ? before : value;
}

const Place& place_of(const Conversation& conversation, const Step& step) {
  const Location& from = conversation.locations[step.from];
  if (step.cue) return from.asset->cues[step.cue].place;
  return step.option ? from.asset->options[step.option].place : from.asset->nodes[from.node].place;
}

}  // namespace cine::flow
