#include "cli/lua/headless_game.hpp"

#include "compiler/base/failure.hpp"
#include "compiler/base/quoting.hpp"

namespace cine::cli {
namespace {

HeadlessGame& game_of(void* user) {
  return *static_cast<HeadlessGame*>(user);
}

[[noreturn]] void throw_unknown_entry(const cine_asset* asset, std::string_view entry) {
  std::vector<std::string_view> entries;
  for (std::uint32_t index = 0; cine_asset_entry(asset, index) != nullptr; ++index) {
    entries.emplace_back(cine_asset_entry(asset, index));
  }
  throw Failure(Status::WrongCall, fmt::format("there is no entry {}; the entries are {}",
                                               quoted(entry), quoted_list(entries, "and")));
}

}  // namespace

HeadlessGame::HeadlessGame(const sim::PlayInputs& inputs, const cine_asset* rig,
                           AssetLibrary* library, const ScriptLimits& limits)
    : simulation_(inputs), library_(library), sandbox_(limits) {
  flags_world_ = {.size = sizeof flags_world_, .user = &simulation_.world_state()};
  flags_world_.flag = [](void* user, const char* name) {
    return static_cast<const sim::WorldState*>(user)->variables.flag(name);
  };
  const cine_lua_host functions = host();
  if (cine_lua_open(sandbox_.state(), &functions) != CINE_OK) throw std::bad_alloc();
  simulation_.world_state().variables.on_new_store = [this](cine_store* store) {
    cine_lua_set_store(sandbox_.state(), store);
  };
  if (rig != nullptr) use_rig(rig);
}

cine_lua_host HeadlessGame::host() {
  cine_lua_host host{.size = sizeof host, .user = this, .world = &flags_world_};
  host.store = simulation_.world_state().variables.store();
  host.load = [](void* user, const char* path, const char** reason) {
    return game_of(user).load(path, reason);
  };
  host.set_flag = [](void* user, const char* name, std::int32_t value) {
    HeadlessGame& game = game_of(user);
    sim::Variables& variables = game.simulation_.world_state().variables;
    const bool is_new = !variables.has(name);
    variables.set(name, static_cast<double>(value));
    if (is_new) game.sandbox_.hold(std::strlen(name) + 100);
  };
  host.before_event = [](void* user, cine_player* player, const cine_event* event) {
    game_of(user).follow(player, *event);
  };
  host.after_event = [](void* user, cine_player* player, const cine_event* event) {
    HeadlessGame& game = game_of(user);
    if (game.after_handlers)
      game.guard([&] { game.after_handlers(game.simulation_.session_of(player), *event); });
    if (game.sandbox_.halted()) cine_player_reset(player);
  };
  host.make_player = [](void* user, const cine_asset* asset) {
    HeadlessGame& game = game_of(user);
    return game.simulation_.add_session(asset, game.time()).player().get();
  };
  host.drop_player = [](void* user, cine_player* player) {
    game_of(user).simulation_.drop_session(player);
  };
  host.describe_error = LuaSandbox::describe_error;
  host.on_error = [](void* user, const char* /*message*/) {
    LuaSandbox& sandbox = game_of(user).sandbox_;
    sandbox.halt(sandbox.take_fault());
  };
  host.on_warning = [](void* user, const char* message) {
    HeadlessGame& game = game_of(user);
    game.sandbox_.charge(10 * std::strlen(message) + 1000);
    if (game.on_warning && game.is_scripted_) game.guard([&] { game.on_warning(message); });
  };
  return host;
}

const cine_asset* HeadlessGame::load(const char* path, const char** reason) {
  try {
    const cine_asset* asset = library_->load(path);
    simulation_.world_state().prepare_for(asset);
    return asset;
  } catch (const std::exception& failure) {
    load_error_ = failure.what();
  }
  *reason = load_error_.c_str();
  return nullptr;
}

void HeadlessGame::use_rig(const cine_asset* rig) {
  simulation_.use_rig(rig, time());
  cine_lua_set_director(sandbox_.state(), simulation_.director());
}

void HeadlessGame::follow(cine_player* player, const cine_event& event) {
  sim::Session* session = simulation_.session_of(player);
  if (session != nullptr) simulation_.follow(*session, event, time());
  if (on_event) guard([&] { on_event(session, event); });
}

void HeadlessGame::guard(const std::function<void()>& work) noexcept {
  if (sandbox_.halted()) return;
  try {
    work();
  } catch (...) {
    failure_ = std::current_exception();
    sandbox_.halt({});
  }
}

void HeadlessGame::rethrow_failure(const std::optional<ScriptFault>& fault) {
  if (failure_) std::rethrow_exception(failure_);
  if (fault || sandbox_.halted()) throw ScriptError{fault ? *fault : *sandbox_.halted()};
}

void HeadlessGame::declare_project_variables() {
  if (library_ != nullptr && library_->declarations() != nullptr)
    simulation_.world_state().variables.declare(*library_->declarations());
}

void HeadlessGame::start(const cine_asset* asset, const std::string& entry) {
  declare_project_variables();
  simulation_.world_state().prepare_for(asset);
  const cine_status status =
      cine_lua_start(sandbox_.state(), asset, entry.empty() ? nullptr : entry.c_str());
  if (status == CINE_ERROR_NOT_FOUND) throw_unknown_entry(asset, entry);
  if (status != CINE_OK) throw Failure(Status::WrongCall, cine_status_text(status));
}

void HeadlessGame::run(const SourceFile& script) {
  is_scripted_ = simulation_.world_state().has_script = true;
  declare_project_variables();
  simulation_.world_state().apply_inputs();
  rethrow_failure(sandbox_.run(script));
}

void HeadlessGame::advance(Time elapsed) {
  sandbox_.supervise([&] { cine_lua_advance(sandbox_.state(), elapsed); });
  rethrow_failure();
}

Time HeadlessGame::time() const {
  return cine_lua_time(sandbox_.state());
}

Time HeadlessGame::due() const {
  return cine_lua_due(sandbox_.state());
}

sim::Session* HeadlessGame::foreground() {
  sim::Session* dialogue = simulation_.session_of(cine_lua_dialogue(sandbox_.state()));
  return dialogue != nullptr ? dialogue
                             : simulation_.session_of(cine_lua_cutscene(sandbox_.state()));
}

}  // namespace cine::cli
