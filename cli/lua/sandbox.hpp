#pragma once

#include <chrono>
#include <ctime>
#include <functional>
#include <lua.hpp>

#include "cli/lua/lua_heap.hpp"
#include "cli/platform/watchdog.hpp"
#include "compiler/diagnostics/diagnostic.hpp"

namespace cine::cli {

struct ScriptLimits {
  std::uint64_t steps = 100'000'000;  ///< Instructions, with calls and allocation added in.
  std::size_t memory = std::size_t{256} << 20U;
  /// Steps make a runaway stop at the same place on any machine. This processor time catches
  /// those whose single steps are slow, such as comparing huge strings.
  std::chrono::milliseconds time{8000};
  /// The processor time for one operation in which Lua calls no hook, such as a pattern match or a
  /// garbage collection.
  std::chrono::milliseconds operation_time{4000};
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
///
/// A runaway is normally stopped by an error from the hook. If it is stuck where Lua calls no hook,
/// the watchdog jumps out and the state is abandoned. The hook makes the work interruptible only
/// inside the library's own loops, and inside garbage collections, which it therefore starts
/// itself.
class LuaSandbox {
 public:
  explicit LuaSandbox(const ScriptLimits& limits = {});
  LuaSandbox(const LuaSandbox&) = delete;
  LuaSandbox& operator=(const LuaSandbox&) = delete;
  ~LuaSandbox() = default;

  static LuaSandbox& of(lua_State* state);

  /// Null once the state has been abandoned, which also halts the sandbox.
  lua_State* state() const { return state_; }

  /// Begins a fresh budget of work. Until the first, there is no limit on it.
  void renew();

  /// Calls `body` on an empty stack, catching its error. Once the sandbox is halted, every call
  /// gives the fault that halted it.
  std::optional<ScriptFault> call(const std::function<void(lua_State*)>& body);

  /// Runs `work` under the watchdog, for those who run scripts other than through `call`. It may be
  /// abandoned, so it may neither throw nor hold a destructor across a call into Lua.
  void supervise(const std::function<void()>& work);

  /// Names a function of Lua's library that may loop for long with no hook, and holds nothing but
  /// Lua's memory, so that the watchdog may interrupt it.
  void allow_interrupting(lua_CFunction function) { interruptible_.push_back(function); }

  /// Lets the watchdog interrupt what follows, up to the next hook.
  void begin_operation(lua_State* state);

  /// Compiles a script, and unless `only_compile` runs it, on a fresh budget. The file must
  /// outlive the sandbox.
  std::optional<ScriptFault> run(const SourceFile& script, bool only_compile = false);

  /// Pushes a script as a function, or raises its syntax error.
  void push_script(lua_State* state, const SourceFile& script);

  /// Pushes one of the program's own Lua files as a function. Faults are never blamed on those.
  static void push_embedded(lua_State* state, std::string_view path);

  /// Counts work that is done outside the interpreter.
  void charge(std::uint64_t steps);

  /// Counts memory that is kept for the script outside the interpreter.
  void hold(std::size_t bytes);

  /// From now on, every instruction raises an error, so that no `pcall` can go on.
  void halt(ScriptFault fault);
  const std::optional<ScriptFault>& halted() const { return halted_; }

  /// Raises an error if the sandbox is halted, or has just gone past a limit.
  void enforce(lua_State* state);

  /// The innermost line of a script on the stack; otherwise the last script, with no line.
  ScriptFault current_line(lua_State* state) const;

  /// A message handler, which notes where the error is for `take_fault`.
  static int describe_error(lua_State* state);
  ScriptFault take_fault();

  /// Gets what the scripts print, a call at a time. It may not throw.
  std::function<void(std::string_view)> print;

 private:
  enum class Limit : std::uint8_t { None, Steps, Memory, Time, OperationTime };

  static void* allocate(void* user, void* block, std::size_t old_size, std::size_t size);
  static void hook(lua_State* state, lua_Debug* event);
  static const char* read_piece(lua_State* state, void* rest, std::size_t* size);
  void exceed(Limit limit);
  void abandon_at_allocation(bool is_new_string, std::size_t size);
  void request_hook();
  bool is_out_of_time();
  void check_limits(lua_State* state, int steps);
  void collect_garbage(lua_State* state);
  bool is_interruptible(lua_State* state, int level) const;
  void halt_as_runaway(const ScriptFault& location);
  void add_script(const SourceFile& script);
  std::string describe_limit() const;
  ScriptFault locate(lua_State* state, std::string_view message) const;

  ScriptLimits limits_;
  LuaHeap heap_;
  Watchdog watchdog_;
  std::vector<lua_CFunction> interruptible_;
  ScriptFault operation_line_;  ///< The line to blame if the state is abandoned.
  std::size_t used_ = 0;        ///< The bytes in use, including garbage.
  std::size_t live_ = 0;        ///< The bytes that survived the last collection, or are held.
  std::size_t next_collection_ = 0;
  std::uint64_t steps_left_ = UINT64_MAX;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::time_point::max();
  std::clock_t processor_time_at_start_ = 0;
  Limit exceeded_ = Limit::None;
  std::optional<ScriptFault> halted_;
  std::optional<ScriptFault> last_error_;
  std::vector<const SourceFile*> scripts_;
  lua_State* running_ = nullptr;  ///< The coroutine that the hook last saw.
  lua_State* state_ = nullptr;
};

/// A script's text as valid UTF-8, cut at 2,000 code points.
std::string script_message(std::string_view text);

/// A script's fault as a diagnostic.
void report_fault(const ScriptFault& fault, const Rule& rule, Diagnostics& diagnostics);

}  // namespace cine::cli
