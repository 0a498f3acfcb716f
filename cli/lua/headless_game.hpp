#pragma once

#include "cine/lua.h"
#include "cli/lua/asset_library.hpp"
#include "cli/lua/sandbox.hpp"
#include "validate/sim/simulation.hpp"

namespace cine::cli {

/// An error in a script, which ends the run.
struct ScriptError {
  ScriptFault fault;
};

/// A stand-in for a game: the script API on a sandbox, which drives a simulation.
class HeadlessGame {
 public:
  /// `session` is null for an event of the director.
  using Listener = std::function<void(sim::Session* session, const cine_event& event)>;

  /// `rig` may be null, and so may `library` if no script is to run.
  HeadlessGame(const sim::PlayInputs& inputs, const cine_asset* rig,
               AssetLibrary* library = nullptr, const ScriptLimits& limits = {});
  HeadlessGame(const HeadlessGame&) = delete;
  HeadlessGame& operator=(const HeadlessGame&) = delete;
  ~HeadlessGame() = default;

  /// Each event goes to `on_event` once the world has followed it, and to `after_handlers` after
  /// the scripts' handlers. What they throw ends the plays, and comes out of `advance` or `run`.
  Listener on_event;
  Listener after_handlers;
  std::function<void(std::string_view)> on_warning;

  /// Throws a `Failure` for an entry that the asset lacks, or an input that does not fit it.
  void start(const cine_asset* asset, const std::string& entry);

  // These throw a `ScriptError` if a script fails.
  void run(const SourceFile& script);
  void advance(Time elapsed);

  /// For a function that a script calls: keeps what `work` throws for later, and halts the script.
  void guard(const std::function<void()>& work) noexcept;

  /// Throws what has ended the run, if anything has.
  void rethrow_failure(const std::optional<ScriptFault>& fault = {});

  Time time() const;

  /// When something next happens by itself; `kNever` if nothing will.
  Time due() const;

  /// The dialogue if one is playing, or else the cutscene; null for neither.
  sim::Session* foreground();

  void use_rig(const cine_asset* rig);

  bool is_scripted() const { return is_scripted_; }
  sim::Simulation& simulation() { return simulation_; }
  const sim::Simulation& simulation() const { return simulation_; }
  LuaSandbox& sandbox() { return sandbox_; }

 private:
  cine_lua_host host();
  void declare_project_variables();
  void follow(cine_player* player, const cine_event& event);
  const cine_asset* load(const char* path, const char** reason);

  sim::Simulation simulation_;
  AssetLibrary* library_;
  cine_world flags_world_{};
  std::exception_ptr failure_;
  std::string load_error_;
  bool is_scripted_ = false;
  LuaSandbox sandbox_;
};

}  // namespace cine::cli
