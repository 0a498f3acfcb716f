#include "validate/sim/function_answers.hpp"

#include <utility>

#include "compiler/base/unicode.hpp"
#include "runtime/player/player.hpp"

namespace cine::sim {
namespace {

/// The name and the arguments of the function that is being asked, as one text.
std::string call_key(const play::Player& player) {
  std::string key = player.asset.name_of(player.question.function);
  for (const story::Cell& argument : player.arguments.first(player.question.arguments))
    key += '\0' + show_value(copy_of(argument.get()));
  return key;
}

}  // namespace

FunctionAnswers::FunctionAnswers(std::span<const std::string> settings) {
  std::map<std::string, Given, std::less<>> given;
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    const auto [entry, is_new] = given.try_emplace(name_from_bytes(setting.substr(0, equals)));
    if (is_new) entry->second.number = static_cast<std::uint32_t>(given.size() - 1);
    entry->second.words.push_back(equals == std::string::npos ? "true"
                                                              : setting.substr(equals + 1));
  }
  used_.resize(given.size());
  given_ = std::make_shared<const decltype(given)>(std::move(given));
}

void FunctionAnswers::check(const cine_asset* asset) const {
  if (given_->empty()) return;
  for (const cine_asset* each : asset_and_callees(asset)) {
    const wire::AssetView view = play::unwrap(each);
    for (const wire::FunctionId id : view.all<wire::Section::Functions>()) {
      const auto found = given_->find(std::string_view(view.name_of(id)));
      if (found == given_->end()) continue;
      for (const std::string& word : found->second.words) {
        if (!parse_value(view[id].gives, word))
          throw_wrong_value(found->first + '=' + word, describe_type(view[id].gives));
      }
    }
  }
}

bool FunctionAnswers::answer(Player& player) {
  const play::Player& asking = play::current(player.get());
  if (!asking.question.function) return false;
  const wire::Function function = asking.asset[asking.question.function];
  const auto found = given_->find(std::string_view(asking.asset.name(function.name)));
  if (found == given_->end()) return false;
  const std::vector<std::string>& values = found->second.words;
  std::uint32_t& used = used_[found->second.number];
  if (const std::optional<StoryValue> value = parse_value(function.gives, values[used]))
    player.give(as_cine_value(*value));
  if (used + 1 == values.size()) return false;
  ++used;
  return true;
}

bool FunctionAnswers::remember_result(const Player& player) {
  const play::Player& asking = play::current(player.get());
  if (!asking.question.function) return false;
  const StoryValue result = copy_of(asking.answers[asking.question.answers - 1U].get());
  const auto [entry, is_new] = remembered_->try_emplace(call_key(asking), result);
  return std::exchange(entry->second, result) != result || is_new;
}

bool FunctionAnswers::answer_as_expected(Player& player) {
  const play::Player& asking = play::current(player.get());
  if (!asking.question.function || remembered_->empty()) return answer(player);
  const auto found = remembered_->find(call_key(asking));
  if (found == remembered_->end()) return answer(player);
  player.give(as_cine_value(found->second));
  return false;
}

}  // namespace cine::sim
