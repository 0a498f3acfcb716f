#pragma once

#include <list>

#include "cine/lua.h"
#include "cli/pipeline/library.hpp"
#include "cli/play/headless_cameras.hpp"
#include "cli/play/session.hpp"
#include "cli/script/sandbox.hpp"

namespace cine::cli {

/// What all that is playing shows, at one moment.
struct Picture {
  std::optional<cine_camera> camera;
  double fade = 0;
  double bars = 0;
  std::optional<cine_line> line;
  const char* speaker = nullptr;
  std::vector<std::pair<const char*, cine_transform>> actors;
};

/// An error in a script, which ends the run.
struct ScriptError {
  ScriptFault fault;
};

/// A stand-in for a game: the script API on a sandbox, a session for each play, and a director.
class HeadlessGame {
 public:
  /// `session` is null for an event of the director.
  using Listener = std::function<void(Session* session, const cine_event& event)>;

  /// `rig` may be null, and so may `library` if no script is to run.
  HeadlessGame(const PlayOptions& options, const cine_asset* rig, Library* library = nullptr,
               const ScriptLimits& limits = {});
  HeadlessGame(const HeadlessGame&) = delete;
  HeadlessGame& operator=(const HeadlessGame&) = delete;
  ~HeadlessGame() = default;

  /// Each event goes to the first once the world has followed it, and to the second after the
  /// scripts' handlers. What they throw ends the plays, and comes out of `advance` or `run`.
  Listener on_event;
  Listener after_handlers;
  std::function<void(std::string_view)> on_warning;

  /// Throws a `Failure` for an entry that the asset lacks.
  void start(const cine_asset* asset, const std::string& entry);

  // These throw a `ScriptError` if a script fails.
  void run(const SourceFile& script);
  void advance(Time elapsed);

  /// For a function that a script calls: keeps what `work` throws for later, and halts the script.
  void guard(const std::function<void()>& work) noexcept;

  /// Throws what has ended the run, if anything has.
  void pass_on_failure(const std::optional<ScriptFault>& fault = {});

  Time time() const;

  /// When something next happens by itself; `kNever` if nothing will.
  Time due() const;

  /// The dialogue if one is playing, or else the cutscene; null for neither.
  Session* foreground();

  /// Skips all that is playing.
  void skip();

  Picture picture() const;

  /// Null without a rig.
  const cine_director* director() const { return cameras_ ? cameras_->director() : nullptr; }
  void use_rig(const cine_asset* rig);

  /// Where the member or stand-in with this id is, if anywhere.
  std::optional<Transform> locate(std::string_view id, Time time) const;
  void place(const std::string& id, const Transform& stance);

  bool is_scripted() const { return is_scripted_; }
  Surroundings& surroundings() { return surroundings_; }
  LuaSandbox& sandbox() { return sandbox_; }

 private:
  cine_lua_host host();
  Session* session_of(const cine_player* player);
  cine_player* add_session(const cine_asset* asset);
  void drop_session(const cine_player* player);
  void follow(cine_player* player, const cine_event& event);
  void stage(Session& session, const cine_event& event) const;
  const cine_asset* load(const char* path, const char** reason);

  Surroundings surroundings_;
  Library* library_;
  const cine_asset* rig_ = nullptr;
  cine_world flags_world_{};
  std::list<Session> sessions_;
  std::optional<HeadlessCameras> cameras_;
  std::exception_ptr failure_;
  std::string refusal_;
  bool is_scripted_ = false;
  LuaSandbox sandbox_;  ///< Last, as closing it drops the sessions.
};

}  // namespace cine::cli
