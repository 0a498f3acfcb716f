#pragma once

#include <chrono>
#include <functional>
#include <lua.hpp>

#include "compiler/diagnostics/diagnostic.hpp"

namespace cine::cli {

struct ScriptLimits {
  std::uint64_t steps = 100'000'000;  ///< Instructions, and the library's work in like measure.
  std::size_t memory = std::size_t{256} << 20U;
  /// Steps make a runaway stop at the same place on any machine. This catches those whose single
  /// steps are slow, such as comparing huge strings.
  std::chrono::milliseconds time{8000};
};

struct ScriptFault {
  const SourceFile* file = nullptr;
  std::uint32_t line = 0;  ///< 0 if it is not known.
  std::string message;
  bool is_runaway = false;

  /// The line without its indentation.
  Span span() const;
};

/// A Lua state for scripts that nobody has vetted. They get no files, processes, environment,
/// modules or bytecode; their work and memory are limited; and they run the same way every time.
///
/// Lua's errors jump past destructors: no function that Lua calls may hold one across a call that
/// can raise.
class LuaSandbox {
 public:
  explicit LuaSandbox(const ScriptLimits& limits = {});
  LuaSandbox(const LuaSandbox&) = delete;
  LuaSandbox& operator=(const LuaSandbox&) = delete;
  ~LuaSandbox();

  /// Whoever runs scripts other than through `call` holds one meanwhile, for the watchdog.
  class Running {
   public:
    explicit Running(LuaSandbox& sandbox);
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running();

   private:
    LuaSandbox& sandbox_;
  };

  static LuaSandbox& of(lua_State* state);

  lua_State* state() const { return state_; }

  /// Begins a fresh allowance of work. Until the first, there is no limit on it.
  void renew();

  /// Calls `body` on an empty stack, catching its error. Once the sandbox is halted, every call
  /// gives the fault that halted it.
  std::optional<ScriptFault> call(const std::function<void(lua_State*)>& body);

  /// Compiles a script, and unless `only_compile` runs it, on a fresh allowance. The file must
  /// outlive the sandbox.
  std::optional<ScriptFault> run(const SourceFile& script, bool only_compile = false);

  /// Pushes a script as a function, or raises its syntax error.
  void push_script(lua_State* state, const SourceFile& script);

  /// Pushes one of the program's own Lua files as a function. Faults are never blamed on those.
  static void push_embedded(lua_State* state, std::string_view path);

  /// Counts work that is done outside the interpreter.
  void charge(std::uint64_t steps);
  std::uint64_t steps_left() const { return steps_left_; }

  /// Counts memory that is kept for the script outside the interpreter.
  void hold(std::size_t bytes);

  /// From now on, every instruction raises an error, so that no `pcall` can go on.
  void halt(ScriptFault fault);
  const std::optional<ScriptFault>& halted() const { return halted_; }

  /// Raises an error if the sandbox is halted, or has just gone past a limit.
  void enforce(lua_State* state);

  /// A message handler, which notes where the error is for `take_fault`.
  static int describe_error(lua_State* state);
  ScriptFault take_fault();

  /// Gets what the scripts print, a call at a time. It may not throw.
  std::function<void(std::string_view)> print;

 private:
  enum class Limit : std::uint8_t { None, Steps, Memory, Time };

  static void* allocate(void* user, void* block, std::size_t old_size, std::size_t size);
  static void hook(lua_State* state, lua_Debug* event);
  static const char* read_piece(lua_State* state, void* rest, std::size_t* size);
  void exceed(Limit limit);
  void arm_watchdog() const;
  std::string describe_limit() const;
  ScriptFault locate(lua_State* state, std::string_view message) const;

  ScriptLimits limits_;
  std::size_t used_ = 0;
  std::uint64_t steps_left_ = UINT64_MAX;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::time_point::max();
  Limit exceeded_ = Limit::None;
  std::optional<ScriptFault> halted_;
  std::optional<ScriptFault> last_error_;
  std::vector<const SourceFile*> scripts_;
  int calls_ = 0;  ///< How many are under way, one inside another.
  lua_State* state_ = nullptr;
};

/// A script's fault as a diagnostic.
void report_fault(const ScriptFault& fault, const Rule& rule, Diagnostics& diagnostics);

}  // namespace cine::cli
