#include "cli/lua/sandbox.hpp"

#include <charconv>
#include <utility>

#include "cli/lua/guards.hpp"
#include "cli/platform/embedded.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"

namespace cine::cli {
namespace {

constexpr int kStepsPerHook = 100;
constexpr int kStepsPerCall = 4;
constexpr std::size_t kFirstCollection = std::size_t{1} << 20U;
constexpr std::size_t kBytesPerStep = 64;
constexpr std::size_t kLongestMessage = 2000;
constexpr int kMaxFramesSearched = 60;

/// Calls and returns show where control enters and leaves the library, and which coroutine runs.
constexpr int kHookMask = LUA_MASKCOUNT | LUA_MASKCALL | LUA_MASKRET;

/// Takes `path:line: ` from the front of a message. Lua shortens a long path to `...` and its end.
std::optional<std::uint32_t> take_location(std::string_view& message, std::string_view path) {
  constexpr std::string_view kDots = "...";
  constexpr std::size_t kKept = LUA_IDSIZE - kDots.size() - 1;
  const std::string shown = path.size() < LUA_IDSIZE
                                ? fmt::format("{}:", path)
                                : fmt::format("{}{}:", kDots, path.substr(path.size() - kKept));
  if (!message.starts_with(shown)) return {};
  std::uint32_t line = 0;
  const char* end = message.data() + message.size();
  const std::from_chars_result read = std::from_chars(message.data() + shown.size(), end, line);
  const std::string_view rest(read.ptr, end);
  if (read.ec != std::errc{} || !rest.starts_with(": ")) return {};
  message = rest.substr(2);
  return line;
}

int call_body(lua_State* state) {
  const auto& body = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(state, 1));
  lua_settop(state, 0);
  body(state);
  return 0;
}

}  // namespace

Span ScriptFault::span() const {
  const auto lines = static_cast<std::uint32_t>(std::ranges::count(file->text, '\n') + 1);
  if (line == 0) return {};
  const Span whole = LineIndex(file->text).line(std::min(line, lines));
  const std::string_view text = trim(file->spelling(whole));
  if (text.empty()) return {whole.begin, whole.begin};
  const auto begin = static_cast<std::size_t>(text.data() - file->text.data());
  return Span::of(begin, begin + text.size());
}

LuaSandbox::LuaSandbox(const ScriptLimits& limits)
    : limits_(limits),
      watchdog_(limits.operation_time),
      next_collection_(kFirstCollection),
      state_(lua_newstate(allocate, this)) {
  if (state_ == nullptr) throw std::bad_alloc();
  lua_gc(state_, LUA_GCSTOP);
  lua_sethook(state_, hook, kHookMask, kStepsPerHook);
  if (const std::optional<ScriptFault> fault = call(open_guarded_libraries)) halt(*fault);
}

LuaSandbox& LuaSandbox::of(lua_State* state) {
  void* user = nullptr;
  lua_getallocf(state, &user);
  return *static_cast<LuaSandbox*>(user);
}

/// A request that passes a limit is still granted, within reason, and the next hook stops the
/// script.
void* LuaSandbox::allocate(void* user, void* block, std::size_t old_size, std::size_t size) {
  auto& self = *static_cast<LuaSandbox*>(user);
  const bool was_interruptible = self.watchdog_.set_interruptible(false);
  const std::size_t had = block != nullptr ? old_size : 0;
  if (size > had) {
    const std::size_t most = self.limits_.memory;
    if (size > most / 8) self.exceed(Limit::Memory);
    // For a new object, Lua passes its type as the old size.
    if (size > most || self.used_ - had + size > 2 * most)
      self.abandon_at_allocation(block == nullptr && old_size == LUA_TSTRING, size);
    self.charge((size - had) / kBytesPerStep);
  }
  void* moved = self.heap_.resize(block, size);
  if (size == 0 || moved != nullptr) self.used_ = self.used_ - had + size;
  if (size > had && self.used_ > self.next_collection_) self.request_hook();
  self.watchdog_.set_interruptible(was_interruptible);
  return moved;
}

/// Refusing the memory would make Lua start a collection that nothing could stop. A request that
/// may be for a stack is granted, as stacks are bounded and cannot be read while they move.
void LuaSandbox::abandon_at_allocation(bool is_new_string, std::size_t size) {
  constexpr std::size_t kLargestStack = std::size_t{32} * LUAI_MAXSTACK;
  exceed(Limit::Memory);
  if (!is_new_string && size <= kLargestStack) return;
  operation_line_ = current_line(running_);
  watchdog_.abandon();
}

/// Setting the hook is the one call that Lua allows at any moment, even from its allocator.
void LuaSandbox::request_hook() {
  if (running_ != nullptr) lua_sethook(running_, hook, kHookMask, 1);
}

void LuaSandbox::hook(lua_State* state, lua_Debug* event) {
  LuaSandbox& self = of(state);
  self.watchdog_.set_interruptible(false);
  self.running_ = state;
  if (event->event == LUA_HOOKCOUNT) return self.check_limits(state, lua_gethookcount(state));
  const bool is_return = event->event == LUA_HOOKRET;
  if (!is_return) self.check_limits(state, kStepsPerCall);
  // Control goes on in the function that is being called, or in the one that is returned to.
  if (self.is_interruptible(state, is_return ? 1 : 0)) self.begin_operation(state);
}

void LuaSandbox::check_limits(lua_State* state, int steps) {
  charge(static_cast<std::uint64_t>(steps));
  if (is_out_of_time()) exceed(Limit::Time);
  enforce(state);
  if (used_ > next_collection_) collect_garbage(state);
  if (lua_gethookcount(state) != kStepsPerHook) lua_sethook(state, hook, kHookMask, kStepsPerHook);
}

/// A chain of weak keys takes the collector quadratic time, and any table can be made weak.
void LuaSandbox::collect_garbage(lua_State* state) {
  begin_operation(state);
  lua_gc(state, LUA_GCCOLLECT);
  watchdog_.set_interruptible(false);
  live_ = used_;
  const std::size_t latest = std::max(limits_.memory, live_ + limits_.memory / 16);
  next_collection_ = std::min(std::max(2 * live_, kFirstCollection), latest);
  if (live_ > limits_.memory) exceed(Limit::Memory);
  enforce(state);
}

bool LuaSandbox::is_interruptible(lua_State* state, int level) const {
  lua_Debug frame{};
  if (lua_getstack(state, level, &frame) == 0) return false;
  lua_getinfo(state, "f", &frame);
  const lua_CFunction function = lua_tocfunction(state, -1);
  lua_pop(state, 1);
  return function != nullptr && std::ranges::count(interruptible_, function) > 0;
}

void LuaSandbox::begin_operation(lua_State* state) {
  operation_line_ = current_line(state);
  watchdog_.begin_operation();
}

void LuaSandbox::supervise(const std::function<void()>& work) {
  // A play with no script is spared the cost of the timer.
  if (scripts_.empty()) return work();
  if (watchdog_.run(work)) return;
  state_ = running_ = nullptr;
  exceed(Limit::OperationTime);
  halt_as_runaway(operation_line_);
}

void LuaSandbox::renew() {
  steps_left_ = limits_.steps;
  deadline_ = std::chrono::steady_clock::now() + limits_.time;
  processor_time_at_start_ = std::clock();
}

/// Time in which other programs had the processor does not count. Asking for processor time is
/// slow, so it is only done once the wall clock says that the limit may have been passed.
bool LuaSandbox::is_out_of_time() {
  const auto now = std::chrono::steady_clock::now();
  if (now <= deadline_) return false;
  const std::chrono::milliseconds used((std::clock() - processor_time_at_start_) /
                                       (CLOCKS_PER_SEC / 1000));
  deadline_ = now + limits_.time - used;
  return used >= limits_.time;
}

void LuaSandbox::charge(std::uint64_t steps) {
  if (steps > steps_left_) exceed(Limit::Steps);
  steps_left_ -= std::min(steps, steps_left_);
}

void LuaSandbox::hold(std::size_t bytes) {
  used_ += bytes;
  live_ += bytes;
  if (live_ > limits_.memory) exceed(Limit::Memory);
}

void LuaSandbox::exceed(Limit limit) {
  if (exceeded_ != Limit::None) return;
  exceeded_ = limit;
  request_hook();
}

std::string LuaSandbox::describe_limit() const {
  if (exceeded_ == Limit::Steps)
    return fmt::format("stopped after {} steps of work; it may never end", limits_.steps);
  if (exceeded_ == Limit::Time)
    return fmt::format("stopped after {} ms; it may never end", limits_.time.count());
  if (exceeded_ == Limit::OperationTime) {
    return fmt::format(
        "stopped after {} ms in one library call or garbage collection; it may never end",
        limits_.operation_time.count());
  }
  return fmt::format("stopped for using more than {} MB of memory, or {} MB for one value",
                     limits_.memory >> 20U, limits_.memory >> 23U);
}

void LuaSandbox::halt(ScriptFault fault) {
  if (!halted_) halted_ = std::move(fault);
  if (state_ != nullptr) lua_sethook(state_, hook, kHookMask, 1);
}

void LuaSandbox::halt_as_runaway(const ScriptFault& location) {
  halt({location.file, location.line, describe_limit(), true});
}

void LuaSandbox::enforce(lua_State* state) {
  if (exceeded_ != Limit::None && !halted_) halt_as_runaway(current_line(state));
  if (!halted_) return;
  lua_sethook(state, hook, kHookMask, 1);
  lua_pushnil(state);
  lua_error(state);
}

ScriptFault LuaSandbox::current_line(lua_State* state) const {
  lua_Debug frame{};
  for (int level = 0; level < kMaxFramesSearched; ++level) {
    if (state == nullptr || lua_getstack(state, level, &frame) == 0) break;
    lua_getinfo(state, "Sl", &frame);
    if (frame.source[0] != '@' || frame.currentline <= 0) continue;
    for (const SourceFile* script : scripts_) {
      if (script->path == frame.source + 1)
        return {script, static_cast<std::uint32_t>(frame.currentline)};
    }
  }
  return {.file = scripts_.empty() ? nullptr : scripts_.back()};
}

ScriptFault LuaSandbox::locate(lua_State* state, std::string_view message) const {
  ScriptFault fault = current_line(state);
  take_location(message, "cine");
  // An error that a coroutine passes on has its own place last.
  for (bool has_location = true; has_location;) {
    has_location = std::ranges::any_of(scripts_, [&](const SourceFile* script) {
      const std::optional<std::uint32_t> line = take_location(message, script->path);
      if (line) fault = {script, *line};
      return line.has_value();
    });
  }
  fault.message = script_message(message);
  return fault;
}

int LuaSandbox::describe_error(lua_State* state) {
  LuaSandbox& self = of(state);
  if (self.halted_) return 1;
  // Anything else would print as an address, which differs from run to run.
  if (lua_isstring(state, 1) == 0 && luaL_callmeta(state, 1, "__tostring") == 0)
    lua_pushfstring(state, "a %s was raised as an error", luaL_typename(state, 1));
  std::size_t size = 0;
  const char* message = luaL_tolstring(state, -1, &size);
  self.last_error_ = self.locate(state, {message, size});
  return 1;
}

ScriptFault LuaSandbox::take_fault() {
  // An error may have jumped out of an interruptible function without passing a hook.
  watchdog_.set_interruptible(false);
  if (exceeded_ != Limit::None) halt_as_runaway(current_line(nullptr));
  if (halted_) return *halted_;
  return std::exchange(last_error_, {})
      .value_or(locate(nullptr, "an error came up in handling another"));
}

std::optional<ScriptFault> LuaSandbox::call(const std::function<void(lua_State*)>& body) {
  if (state_ == nullptr) return halted_;
  const int top = lua_gettop(state_);
  lua_pushcfunction(state_, describe_error);
  lua_pushcfunction(state_, call_body);
  lua_pushlightuserdata(state_, const_cast<std::function<void(lua_State*)>*>(&body));
  int status = LUA_ERRRUN;
  supervise([&] {
    status = lua_pcall(state_, 1, 0, top + 1);
    lua_settop(state_, top);
  });
  if (status == LUA_OK && exceeded_ == Limit::None && !halted_) return {};
  return take_fault();
}

/// The compiler has no hook, so it gets its text in pieces, and none once the time is up.
const char* LuaSandbox::read_piece(lua_State* state, void* rest, std::size_t* size) {
  constexpr std::size_t kPiece = 4096;
  auto& text = *static_cast<std::string_view*>(rest);
  if (of(state).is_out_of_time()) {
    of(state).exceed(Limit::Time);
    text = {};
  }
  const std::string_view piece = text.substr(0, kPiece);
  text.remove_prefix(piece.size());
  *size = piece.size();
  return piece.data();
}

void LuaSandbox::add_script(const SourceFile& script) {
  if (std::ranges::count(scripts_, &script) == 0) scripts_.push_back(&script);
}

void LuaSandbox::push_script(lua_State* state, const SourceFile& script) {
  add_script(script);
  if (script.fault && script.fault->is_too_large)
    luaL_error(state, "%s", script.fault->message.c_str());
  std::string_view text = script.text;
  if (text.starts_with('#')) text.remove_prefix(std::min(text.find('\n'), text.size()));
  const char* name = lua_pushfstring(state, "@%s", script.path.c_str());
  if (lua_load(state, read_piece, &text, name, "t") != LUA_OK) lua_error(state);
  enforce(state);
  lua_remove(state, -2);
}

std::optional<ScriptFault> LuaSandbox::run(const SourceFile& script, bool only_compile) {
  renew();
  add_script(script);
  return call([&](lua_State* state) {
    push_script(state, script);
    if (!only_compile) lua_call(state, 0, 0);
  });
}

void LuaSandbox::push_embedded(lua_State* state, std::string_view path) {
  const std::string_view text = embedded(path);
  if (luaL_loadbufferx(state, text.data(), text.size(), "=cine", "t") != LUA_OK) lua_error(state);
}

std::string script_message(std::string_view text) {
  constexpr std::size_t kMostBytesPerCharacter = 4;
  std::string message = repair_utf8(text.substr(0, kLongestMessage * kMostBytesPerCharacter));
  std::size_t end = 0;
  for (std::size_t count = 0; count < kLongestMessage && end < message.size(); ++count)
    end += code_point_at(message, end).bytes;
  message.resize(end);
  return message;
}

void report_fault(const ScriptFault& fault, const Rule& rule, Diagnostics& diagnostics) {
  Reporter(*fault.file, diagnostics).at(rule, fault.span(), "{}", fault.message);
}

}  // namespace cine::cli
