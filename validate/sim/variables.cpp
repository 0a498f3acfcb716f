#include "validate/sim/variables.hpp"

#include <fmt/core.h>

#include "compiler/base/failure.hpp"
#include "compiler/base/quoting.hpp"
#include "runtime/player/player.hpp"
#include "runtime/story/arithmetic.hpp"

namespace cine::sim {
namespace {

/// The id of the Yarn asset that the whole name of one of its own variables begins with.
std::string_view owner_in(std::string_view name) {
  return name.substr(0, name.size() - wire::written_variable_name(name).size() - 1);
}

/// The value as the variable's type would have it. A flag that has become a bool keeps its 0 or 1,
/// and a number is rounded to a float, as the ends of its range are.
story::Datum datum_for(const story::Declaration& declared, const StoryValue& value) {
  story::Datum datum = as_datum(value);
  if (datum.type != wire::ValueType::Number) return datum;
  const wire::ValueType type = declared.start.type;
  if (type == wire::ValueType::Bool && (datum.number == 0 || datum.number == 1)) datum.type = type;
  if (type != wire::ValueType::Number) return datum;
  const double stopped = std::clamp(datum.number, declared.min, declared.max);
  if (story::convert(type, datum.number) == story::convert(type, stopped)) datum.number = stopped;
  return datum;
}

}  // namespace

void Variables::restore(SavedStory saved) {
  flags_ = std::move(saved.variables);
  undeclared_marks_ = std::move(saved.marks);
  saved_owners_ = std::move(saved.owners);
  if (saved.random) set_seed(*saved.random);
}

SavedStory Variables::save() const {
  SavedStory saved{flags_, undeclared_marks_, store_.seed(), saved_owners_};
  std::erase_if(saved.owners, [&](const auto& owner) { return !flags_.contains(owner.first); });
  for (const story::Store::Entry& entry : story::unwrap(store_.get()).entries()) {
    const bool is_mark = entry.declaration.owner == wire::Owner::Hidden;
    if (is_mark && entry.value.number == 0) continue;
    std::string_view name = entry.declaration.name;
    const std::string_view written = wire::written_variable_name(name);
    if (!is_mark && written != name && !saved.variables.contains(written)) {
      saved.owners.emplace(written, owner_in(name));
      name = written;
    }
    (is_mark ? saved.marks : saved.variables)[std::string(name)] = copy_of(entry.value.get());
  }
  return saved;
}

void Variables::declare(const cine_asset* asset) {
  const wire::AssetView view = play::unwrap(asset);
  for (const wire::VariableId id : view.all<wire::Section::Variables>()) add({view, id});
  for (const wire::FlagId id : view.all<wire::Section::Flags>()) {
    const auto saved = flags_.find(std::string_view(view.name_of(id)));
    if (saved == flags_.end() || as_flag_value(saved->second)) continue;
    warn_of_misfit(saved->first, saved->second);
    flags_.erase(saved);
  }
}

void Variables::declare(const ir::Declarations& declarations) {
  for (const auto& [name, written] : declarations.variables) {
    if (written.faulty) continue;
    const std::string own_name(name);
    const std::string start_text(written.start_text);
    std::string members;
    for (const std::string_view member : written.members) members.append(member).push_back('\n');
    story::Declaration declared;
    declared.name = own_name.c_str();
    declared.start = {written.type, story::convert(written.type, written.start),
                      start_text.c_str()};
    declared.min = written.min;
    declared.max = written.max;
    declared.members = members.empty() ? nullptr : members.c_str();
    declared.owner = written.owner;
    if (written.type == wire::ValueType::Text) declared.capacity = wire::kMaxTextBytes;
    add(declared);
  }
}

void Variables::add(const story::Declaration& declared) {
  cine_status status = story::unwrap(store()).add(declared);
  for (; status == CINE_ERROR_MEMORY; status = story::unwrap(store()).add(declared)) grow();
  if (status != CINE_OK) {
    throw Failure(Status::FaultyContent,
                  fmt::format("the variable {} is declared with two types", quoted(declared.name)));
  }
  take_saved_value(declared);
}

void Variables::grow() {
  Store larger(2 * store_.size());
  story::Store& target = story::unwrap(larger.get());
  for (const story::Store::Entry& entry : story::unwrap(store()).entries()) {
    target.add(entry.declaration);
    target.entries().back().value.set(entry.value.get());
  }
  target.random.state = store_.seed();
  for (Player* player : players_) player->use_store(larger);
  if (on_new_store) on_new_store(larger.get());
  store_ = std::move(larger);
}

/// An asset's own variable also takes a value under its written name, unless that is another's.
StoryValues::iterator Variables::find_saved(const story::Declaration& declared,
                                            StoryValues& waiting) const {
  const std::string_view name = declared.name;
  const std::string_view written = wire::written_variable_name(name);
  if (written == name || waiting.contains(name)) return waiting.find(name);
  const auto owner = saved_owners_.find(written);
  const bool is_anothers = owner != saved_owners_.end() && owner->second != owner_in(name);
  return is_anothers ? waiting.end() : waiting.find(written);
}

void Variables::take_saved_value(const story::Declaration& declared) {
  StoryValues& waiting = declared.owner == wire::Owner::Hidden ? undeclared_marks_ : flags_;
  const auto saved = find_saved(declared, waiting);
  if (saved == waiting.end()) return;
  if (declared.accept_unchanged(datum_for(declared, saved->second))) {
    set(declared.name, saved->second);
  } else {
    warn_of_misfit(saved->first, saved->second);
  }
  waiting.erase(saved);
}

void Variables::warn_of_misfit(std::string_view name, const StoryValue& saved) const {
  if (!on_warning) return;
  on_warning(fmt::format("the saved value of {}, {}, no longer fits, so it starts afresh",
                         quoted(name), shortened(show_value(saved))));
}

void Variables::attach(Player& player) {
  players_.insert(&player);
  player.use_store(store_);
}

void Variables::detach(Player& player) {
  players_.erase(&player);
  cine_player_use_store(player.get(), nullptr);
}

void Variables::set_seed(std::uint64_t seed) {
  cine_store_set_seed(store(), seed);
}

const story::Declaration* Variables::find(const std::string& name) const {
  const story::Store::Entry* entry = story::unwrap(store_.get()).find_as_written(name.c_str());
  return entry != nullptr ? &entry->declaration : nullptr;
}

std::int32_t Variables::flag(const char* name) const {
  if (const story::Store::Entry* entry = story::unwrap(store_.get()).find_as_written(name))
    return as_flag_value(copy_of(entry->value.get())).value_or(0);
  const auto found = flags_.find(std::string_view(name));
  return found != flags_.end() ? as_flag_value(found->second).value_or(0) : 0;
}

void Variables::set(const std::string& name, const StoryValue& value) {
  story::Store::Entry* entry = story::unwrap(store()).find_as_written(name.c_str());
  if (entry == nullptr) {
    if (as_flag_value(value)) flags_[name] = value;
    return;
  }
  const story::Declaration& declared = entry->declaration;
  if (const std::optional<story::Datum> accepted = declared.accept(datum_for(declared, value)))
    entry->value.set(*accepted);
}

}  // namespace cine::sim
