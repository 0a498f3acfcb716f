#include "cli/lua/sandbox.hpp"

#include <charconv>
#include <cstdlib>
#include <utility>

#include "cli/lua/guards.hpp"
#include "cli/platform/embedded.hpp"
#include "cli/platform/watchdog.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"

namespace cine::cli {
namespace {

constexpr int kStepsPerHook = 100;
constexpr std::size_t kBytesPerStep = 64;
constexpr std::size_t kLongestMessage = 2000;
constexpr int kMaxFramesSearched = 60;

/// Calls are watched too, as a loop in the library may call only C functions.
constexpr int kHookMask = LUA_MASKCOUNT | LUA_MASKCALL;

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
    : limits_(limits), state_(lua_newstate(allocate, this)) {
  if (state_ == nullptr) throw std::bad_alloc();
  lua_sethook(state_, hook, kHookMask, kStepsPerHook);
  if (const std::optional<ScriptFault> fault = call(open_guarded_libraries)) halt(*fault);
}

LuaSandbox::~LuaSandbox() {
  lua_sethook(state_, nullptr, 0, 0);
  lua_close(std::exchange(state_, nullptr));
}

LuaSandbox& LuaSandbox::of(lua_State* state) {
  void* user = nullptr;
  lua_getallocf(state, &user);
  return *static_cast<LuaSandbox*>(user);
}

/// Going past the limit is let happen once, so that the next instruction can be blamed for it.
void* LuaSandbox::allocate(void* user, void* block, std::size_t old_size, std::size_t size) {
  auto& self = *static_cast<LuaSandbox*>(user);
  const std::size_t had = block != nullptr ? old_size : 0;
  if (size > had) {
    const std::size_t most = self.limits_.memory;
    if (size > most / 8 || self.used_ - had + size > most) self.exceed(Limit::Memory);
    if (size > most || self.used_ - had + size > 2 * most) return nullptr;
    self.charge((size - had) / kBytesPerStep);
  }
  void* moved = nullptr;
  if (size == 0) {
    std::free(block);
  } else {
    moved = std::realloc(block, size);
  }
  if (size == 0 || moved != nullptr) self.used_ = self.used_ - had + size;
  return moved;
}

void LuaSandbox::hook(lua_State* state, lua_Debug* event) {
  LuaSandbox& self = of(state);
  self.charge(event->event == LUA_HOOKCOUNT ? kStepsPerHook : 4);
  if (std::chrono::steady_clock::now() > self.deadline_) self.exceed(Limit::Time);
  self.enforce(state);
}

void LuaSandbox::renew() {
  steps_left_ = limits_.steps;
  deadline_ = std::chrono::steady_clock::now() + limits_.time;
  arm_watchdog();
}

LuaSandbox::Running::Running(LuaSandbox& sandbox) : sandbox_(sandbox) {
  if (++sandbox_.calls_ == 1) sandbox_.arm_watchdog();
}

LuaSandbox::Running::~Running() {
  if (--sandbox_.calls_ == 0 && !sandbox_.scripts_.empty()) watchdog::disarm();
}

void LuaSandbox::arm_watchdog() const {
  constexpr std::chrono::seconds kGrace{4};
  if (calls_ > 0 && !scripts_.empty()) watchdog::arm(limits_.time + kGrace, scripts_.back()->path);
}

void LuaSandbox::charge(std::uint64_t steps) {
  if (steps > steps_left_) exceed(Limit::Steps);
  steps_left_ -= std::min(steps, steps_left_);
}

void LuaSandbox::hold(std::size_t bytes) {
  used_ += bytes;
  if (used_ > limits_.memory) exceed(Limit::Memory);
}

void LuaSandbox::exceed(Limit limit) {
  if (exceeded_ != Limit::None) return;
  exceeded_ = limit;
  // This is the one call that Lua allows at any moment, even from inside its allocator.
  if (state_ != nullptr) lua_sethook(state_, hook, kHookMask, 1);
}

std::string LuaSandbox::describe_limit() const {
  if (exceeded_ == Limit::Steps)
    return fmt::format("stopped after {} steps of work; it may never end", limits_.steps);
  if (exceeded_ == Limit::Time)
    return fmt::format("stopped after {} ms; it may never end", limits_.time.count());
  return fmt::format("stopped for using more than {} MB of memory, or {} MB for one value",
                     limits_.memory >> 20U, limits_.memory >> 23U);
}

void LuaSandbox::halt(ScriptFault fault) {
  if (!halted_) halted_ = std::move(fault);
  lua_sethook(state_, hook, kHookMask, 1);
}

void LuaSandbox::enforce(lua_State* state) {
  if (exceeded_ != Limit::None && !halted_) {
    halt(locate(state, describe_limit()));
    halted_->is_runaway = true;
  }
  if (!halted_) return;
  lua_sethook(state, hook, kHookMask, 1);
  lua_pushnil(state);
  lua_error(state);
}

ScriptFault LuaSandbox::locate(lua_State* state, std::string_view message) const {
  ScriptFault fault{.file = scripts_.empty() ? nullptr : scripts_.back()};
  take_location(message, "cine");
  // An error that a coroutine passes on has its own place last.
  for (bool has_location = true; has_location;) {
    has_location = std::ranges::any_of(scripts_, [&](const SourceFile* script) {
      const std::optional<std::uint32_t> line = take_location(message, script->path);
      if (line) fault = {script, *line};
      return line.has_value();
    });
  }
  lua_Debug frame{};
  for (int level = 0; fault.line == 0 && level < kMaxFramesSearched; ++level) {
    if (state == nullptr || lua_getstack(state, level, &frame) == 0) break;
    lua_getinfo(state, "Sl", &frame);
    for (const SourceFile* script : scripts_) {
      if (frame.source[0] == '@' && script->path == frame.source + 1 && frame.currentline > 0)
        fault = {script, static_cast<std::uint32_t>(frame.currentline)};
    }
  }
  fault.message = repair_utf8(message.substr(0, kLongestMessage));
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
  if (exceeded_ != Limit::None && !halted_) {
    halt(locate(nullptr, describe_limit()));
    halted_->is_runaway = true;
  }
  if (halted_) return *halted_;
  return std::exchange(last_error_, {})
      .value_or(locate(nullptr, "an error came up in handling another"));
}

std::optional<ScriptFault> LuaSandbox::call(const std::function<void(lua_State*)>& body) {
  const int top = lua_gettop(state_);
  lua_pushcfunction(state_, describe_error);
  lua_pushcfunction(state_, call_body);
  lua_pushlightuserdata(state_, const_cast<std::function<void(lua_State*)>*>(&body));
  const Running running(*this);
  const int status = lua_pcall(state_, 1, 0, top + 1);
  lua_settop(state_, top);
  if (status == LUA_OK && exceeded_ == Limit::None && !halted_) return {};
  return take_fault();
}

/// The compiler has no hook, so it gets its text in pieces, and none once the time is up.
const char* LuaSandbox::read_piece(lua_State* state, void* rest, std::size_t* size) {
  constexpr std::size_t kPiece = 4096;
  auto& text = *static_cast<std::string_view*>(rest);
  if (std::chrono::steady_clock::now() > of(state).deadline_) {
    of(state).exceed(Limit::Time);
    text = {};
  }
  const std::string_view piece = text.substr(0, kPiece);
  text.remove_prefix(piece.size());
  *size = piece.size();
  return piece.data();
}

void LuaSandbox::push_script(lua_State* state, const SourceFile& script) {
  if (std::ranges::count(scripts_, &script) == 0) {
    scripts_.push_back(&script);
    arm_watchdog();
  }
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
  return call([&](lua_State* state) {
    push_script(state, script);
    if (!only_compile) lua_call(state, 0, 0);
  });
}

void LuaSandbox::push_embedded(lua_State* state, std::string_view path) {
  const std::string_view text = embedded(path);
  if (luaL_loadbufferx(state, text.data(), text.size(), "=cine", "t") != LUA_OK) lua_error(state);
}

void report_fault(const ScriptFault& fault, const Rule& rule, Diagnostics& diagnostics) {
  Reporter(*fault.file, diagnostics).at(rule, fault.span(), "{}", fault.message);
}

}  // namespace cine::cli
