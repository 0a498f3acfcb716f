#include "cli/play/headless_game.hpp"

#include "cli/support/failure.hpp"
#include "compiler/source/spelling.hpp"
#include "runtime/player/api_conversions.hpp"

namespace cine::cli {
namespace {

HeadlessGame& game_of(void* user) {
  return *static_cast<HeadlessGame*>(user);
}

[[noreturn]] void refuse_entry(const cine_asset* asset, std::string_view entry) {
  std::vector<std::string_view> entries;
  for (std::uint32_t index = 0; cine_asset_entry(asset, index) != nullptr; ++index) {
    entries.emplace_back(cine_asset_entry(asset, index));
  }
  throw Failure(Status::WrongCall, fmt::format("there is no entry {}; the entries are {}",
                                               quoted(entry), quoted_list(entries, "and")));
}

void add_actors(const Session& session, Picture& picture) {
  const auto earlier = static_cast<std::ptrdiff_t>(picture.actors.size());
  auto member = sized<cine_member_info>();
  for (std::uint32_t index = 0; cine_asset_member(session.asset(), index, &member) == CINE_OK;
       ++index) {
    const auto is_same = [&](const auto& actor) {
      return std::strcmp(actor.first, member.id) == 0;
    };
    if (std::any_of(picture.actors.begin(), picture.actors.begin() + earlier, is_same)) continue;
    if (const std::optional<Transform> stance = session.stance(index, session.player().time()))
      picture.actors.emplace_back(member.id, to_public(*stance));
  }
}

}  // namespace

HeadlessGame::HeadlessGame(const PlayOptions& options, const cine_asset* rig, Library* library,
                           const ScriptLimits& limits)
    : surroundings_(options), library_(library), sandbox_(limits) {
  flags_world_ = {.size = sizeof flags_world_, .user = &surroundings_};
  flags_world_.flag = [](void* user, const char* name) {
    return static_cast<const Surroundings*>(user)->flag(name);
  };
  const cine_lua_host functions = host();
  if (cine_lua_open(sandbox_.state(), &functions) != CINE_OK) throw std::bad_alloc();
  if (rig != nullptr) use_rig(rig);
}

cine_lua_host HeadlessGame::host() {
  cine_lua_host host{.size = sizeof host, .user = this, .world = &flags_world_};
  host.load = [](void* user, const char* path, const char** reason) {
    return game_of(user).load(path, reason);
  };
  host.set_flag = [](void* user, const char* name, std::int32_t value) {
    HeadlessGame& game = game_of(user);
    if (game.surroundings_.flags.insert_or_assign(name, value).second)
      game.sandbox_.hold(std::strlen(name) + 100);
  };
  host.before_event = [](void* user, cine_player* player, const cine_event* event) {
    game_of(user).follow(player, *event);
  };
  host.after_event = [](void* user, cine_player* player, const cine_event* event) {
    HeadlessGame& game = game_of(user);
    if (game.after_handlers)
      game.guard([&] { game.after_handlers(game.session_of(player), *event); });
    if (game.sandbox_.halted()) cine_player_reset(player);
  };
  host.make_player = [](void* user, const cine_asset* asset) {
    return game_of(user).add_session(asset);
  };
  host.drop_player = [](void* user, cine_player* player) { game_of(user).drop_session(player); };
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
    return library_->load(path);
  } catch (const std::exception& failure) {
    refusal_ = failure.what();
  }
  *reason = refusal_.c_str();
  return nullptr;
}

void HeadlessGame::use_rig(const cine_asset* rig) {
  rig_ = rig;
  cameras_.emplace(rig, [this](std::string_view id, Time time) { return locate(id, time); });
  cine_director_advance(cameras_->director(), time());
  cine_lua_set_director(sandbox_.state(), cameras_->director());
}

cine_player* HeadlessGame::add_session(const cine_asset* asset) {
  Session& session = sessions_.emplace_back(asset, surroundings_);
  session.began = time();
  for (const auto& [id, index] : session.members()) {
    const auto placed = surroundings_.places.find(id);
    if (placed != surroundings_.places.end()) {
      session.world().place(index, placed->second, 0);
    } else if (rig_ != nullptr && session.kind() == CINE_ASSET_DIALOGUE) {
      if (const std::optional<Transform> stand_in = HeadlessCameras::stand_in(rig_, id))
        session.world().place(index, *stand_in, 0);
    }
  }
  return session.player().get();
}

void HeadlessGame::drop_session(const cine_player* player) {
  sessions_.remove_if([&](const Session& session) { return session.player().get() == player; });
}

Session* HeadlessGame::session_of(const cine_player* player) {
  for (Session& session : sessions_) {
    if (session.player().get() == player) return &session;
  }
  return nullptr;
}

void HeadlessGame::follow(cine_player* player, const cine_event& event) {
  Session* session = session_of(player);
  if (session != nullptr) {
    session->began = time() - event.time;
    session->follow(event);
    if (event.kind == CINE_EVENT_STAGING && cameras_) stage(*session, event);
  }
  if (on_event) guard([&] { on_event(session, event); });
}

void HeadlessGame::stage(Session& session, const cine_event& event) const {
  auto plan = sized<cine_staging>();
  if (cine_director_stage(director(), &event.who, &event.as.staging.partner, &plan) != CINE_OK)
    return;
  session.world().stage(event, {from_public(plan.first), from_public(plan.second)},
                        session.player().get());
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

void HeadlessGame::pass_on_failure(const std::optional<ScriptFault>& fault) {
  if (failure_) std::rethrow_exception(failure_);
  if (fault || sandbox_.halted()) throw ScriptError{fault ? *fault : *sandbox_.halted()};
}

void HeadlessGame::start(const cine_asset* asset, const std::string& entry) {
  const LuaSandbox::Running running(sandbox_);
  const cine_status status =
      cine_lua_start(sandbox_.state(), asset, entry.empty() ? nullptr : entry.c_str());
  if (status == CINE_ERROR_NOT_FOUND) refuse_entry(asset, entry);
  if (status != CINE_OK) throw Failure(Status::WrongCall, cine_status_text(status));
}

void HeadlessGame::run(const SourceFile& script) {
  is_scripted_ = true;
  pass_on_failure(sandbox_.run(script));
}

void HeadlessGame::advance(Time elapsed) {
  const LuaSandbox::Running running(sandbox_);
  cine_lua_advance(sandbox_.state(), elapsed);
  pass_on_failure();
}

Time HeadlessGame::time() const {
  return cine_lua_time(sandbox_.state());
}

Time HeadlessGame::due() const {
  return cine_lua_due(sandbox_.state());
}

Session* HeadlessGame::foreground() {
  Session* dialogue = session_of(cine_lua_dialogue(sandbox_.state()));
  return dialogue != nullptr ? dialogue : session_of(cine_lua_cutscene(sandbox_.state()));
}

void HeadlessGame::skip() {
  for (Session& session : sessions_) session.player().skip();
}

std::optional<Transform> HeadlessGame::locate(std::string_view id, Time time) const {
  if (surroundings_.absent.contains(id)) return {};
  for (const Session& session : sessions_) {
    const auto found = session.members().find(id);
    if (found == session.members().end()) continue;
    if (const std::optional<Transform> stance = session.stance(found->second, time - session.began))
      return stance;
  }
  const auto placed = surroundings_.places.find(id);
  if (placed != surroundings_.places.end()) return placed->second;
  return rig_ != nullptr ? HeadlessCameras::stand_in(rig_, id) : std::nullopt;
}

void HeadlessGame::place(const std::string& id, const Transform& stance) {
  surroundings_.absent.erase(id);
  surroundings_.places[id] = stance;
  for (Session& session : sessions_) {
    const auto found = session.members().find(id);
    if (found != session.members().end())
      session.world().place(found->second, stance, session.player().time());
  }
}

Picture HeadlessGame::picture() const {
  Picture picture;
  Vec3 shake{0};
  for (const Session& session : sessions_) {
    const cine_frame frame = session.player().frame();
    if (frame.has_camera) picture.camera = frame.camera;
    shake += from_public(frame.shake);
    picture.fade = std::max(picture.fade, frame.fade);
    picture.bars = std::max(picture.bars, frame.bars);
    if (frame.has_line && (!picture.line || session.kind() == CINE_ASSET_DIALOGUE)) {
      picture.line = frame.line;
      picture.speaker = session.speaker_label(frame.line);
    }
    add_actors(session, picture);
  }
  auto output = sized<cine_output>();
  if (!picture.camera && cine_director_output(director(), &output)) {
    output.camera.position = to_public(from_public(output.camera.position) + shake);
    picture.camera = output.camera;
  }
  return picture;
}

}  // namespace cine::cli
